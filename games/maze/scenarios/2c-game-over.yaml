version: 1
name: Press any button to return to main menu (game over)
steps:
  - remember: main menu
  - press: A
  - repeat: 74
    steps: [{ press: Right Left }]
  - press: Right
  # The press that ends the game does not also leave it.
  - hold: Left
    for: 30 frames
  - wait: 3 frames
  - expect: { text: Game Lost }
  - press: L
  - expect: { same as: main menu }
