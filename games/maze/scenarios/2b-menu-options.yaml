version: 1
name: Draw game menu options and option selector
steps:
  - press: A Start
  - expect: { text: [Restart Game, Quit] }
  - expect: { region: [316, 336, 32, 32], colour: "#ffd34d" }
  - expect: { region: [316, 400, 32, 32], blank: true }
