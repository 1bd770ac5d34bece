version: 1
name: Press A button with Start Game selected to start game
steps:
  - press: B Start Select
  - expect: { text: Start Game }
  - press: A
  - expect: { text: "Actions Remaining: 150", no text: Start Game }
