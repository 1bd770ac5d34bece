version: 1
name: Monsters find a player who stands still, and the game is lost
steps:
  - wait: 2 frames
  - press: A
  - wait: 266 frames
  - expect: { text: [Game Lost, Health 0, Final score], hash: "5515aa460d28e374" }
  - press: Start
  - expect: { text: Glimmerdeep }
