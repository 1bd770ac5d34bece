version: 1
name: Draw menu options and option selector
steps:
  - expect: { text: [Start Game, Quit Game] }
  - expect: { region: [316, 534, 32, 32], colour: "#ffd34d" }
  - expect: { region: [316, 598, 32, 32], blank: true }
