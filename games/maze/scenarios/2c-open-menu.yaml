version: 1
name: Press Start button to open game menu
steps:
  - press: A
  - expect: { no text: Restart Game }
  - press: Start
  - expect: { text: Restart Game }
