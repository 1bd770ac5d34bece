version: 1
name: Erase game menu from screen when closed
steps:
  - press: A Right
  - remember: game
  - press: Start
  - expect: { differs from: game }
  - press: Start
  - expect: { same as: game }
