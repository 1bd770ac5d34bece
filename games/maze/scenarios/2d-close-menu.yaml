version: 1
name: Press Start button to close game menu
steps:
  - press: A
  - remember: game
  # The game's own controls do nothing while the menu is open.
  - press: Start Right Down Start
  - expect: { same as: game }
  - press: Right
  - expect: { text: "Actions Remaining: 149" }
