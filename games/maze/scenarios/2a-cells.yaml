version: 1
name: All cells drawn according to interface specifications
steps:
  - press: A Right Right
  - expect: { golden: game }
  # A colour that only one kind of cell has: wall, floor, start, player, key, door and exit.
  - expect: { region: [176, 48, 32, 32], colour: "#7f8aa8" }
  - expect: { region: [240, 80, 32, 32], colour: "#312a43" }
  - expect: { region: [208, 80, 32, 32], colour: "#4f8dff" }
  - expect: { region: [272, 80, 32, 32], colour: "#e2483d" }
  - expect: { region: [336, 144, 32, 32], colour: "#ffd34d" }
  - expect: { region: [304, 272, 32, 32], colour: "#a5642f" }
  - expect: { region: [720, 688, 32, 32], colour: "#2fbf8f" }
  # The screen changes only when the state does.
  - remember: still
  - always: { same as: still }
    for: 30 frames
