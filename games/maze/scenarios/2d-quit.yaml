version: 1
name: Press A button on Quit; returns to main menu
steps:
  - remember: main menu
  - press: A Right Start Down A
  - expect: { same as: main menu }
