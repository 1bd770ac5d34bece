version: 1
name: Monsters find a player who stands still, and the game is lost
steps:
  - wait: 2 frames
  - press: A
  - wait: 265 frames
  - expect: { text: [Game Lost, Health 0, Final score], hash: "f9e2cd63a99c355a" }
  - press: Start
  - expect: { text: Glimmerdeep }
