version: 1
name: Press A button with Quit Game selected to exit game
steps:
  - press: Down A
  - expect: { halted: true, blank: true, colour: "#000000" }
