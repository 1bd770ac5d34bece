version: 1
name: The main menu selects and quits
steps:
  - expect: { text: [Foxglove Keep, The drupe authors, Start Game, Quit Game], golden: main-menu }
  - remember: first
  - press: Down
  - expect: { region: [316, 448, 32, 32], colour: "#f58a35" }
  - expect: { region: [316, 388, 32, 32], blank: true }
  - press: Up
  - expect: { same as: first }
  - press: Down A
  - expect: { halted: true, blank: true, colour: "#000000" }
