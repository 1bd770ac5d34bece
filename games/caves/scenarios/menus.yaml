version: 1
name: The menus start, pause, resume and quit
steps:
  - wait: 1 frame
  - expect: { text: [Glimmerdeep, The drupe authors, "> Start Game <", Quit Game], golden: title }
  - press: A Start
  - expect: { text: [Paused, "> Resume <", Restart, Health 100], hash: "50902f7a6889379a" }
  - press: A
  - expect: { text: Cave 1, no text: Paused }
  - press: Start Down Down A
  - expect: { text: Glimmerdeep }
  - press: Down A
  - expect: { halted: true, blank: true, colour: "#000000" }
