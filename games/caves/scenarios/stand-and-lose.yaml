version: 1
name: Monsters find a player who stands still, and the game is lost
steps:
  - wait: 2 frames
  - press: A
  - wait: 265 frames
  - expect: { text: [Game Lost, Health 0, Final score], hash: "60d9151f13eae914" }
  - press: Start
  - expect: { text: Glimmerdeep }
