version: 1
name: Press A button on Restart Game; resets the game
steps:
  - press: A
  - remember: new game
  - press: Right*4 Down*2 Up
  - expect: { text: "Keys Collected: 1" }
  - press: Start A
  - expect: { same as: new game }
