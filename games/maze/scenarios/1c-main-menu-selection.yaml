version: 1
name: Select between menu options using up/down on D-Pad
steps:
  - remember: first
  - press: Down
  - expect: { region: [316, 534, 32, 32], blank: true }
  - expect: { region: [316, 598, 32, 32], colour: "#ffd34d" }
  - press: Up
  - expect: { same as: first }
