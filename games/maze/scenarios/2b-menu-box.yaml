version: 1
name: Filled box with border in center of screen
steps:
  - press: A Start
  - expect: { golden: game-menu }
  # The border's top left and bottom right corners, equally far from the centre, and the filling.
  - expect: { region: [275, 287, 4, 4], blank: true, colour: "#ffd34d" }
  - expect: { region: [745, 477, 4, 4], blank: true, colour: "#ffd34d" }
  - expect: { region: [282, 294, 460, 30], blank: true }
