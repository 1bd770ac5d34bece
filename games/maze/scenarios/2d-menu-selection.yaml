version: 1
name: Use up / down on D-Pad to change menu selection
steps:
  - press: A Start
  - remember: first
  - press: Down
  - expect: { region: [316, 336, 32, 32], blank: true }
  - expect: { region: [316, 400, 32, 32], colour: "#ffd34d" }
  - press: Up
  - expect: { same as: first }
