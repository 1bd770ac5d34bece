version: 1
name: Use D-Pad to move player (if move action is valid)
steps:
  - press: A
  - remember: start
  - press: Up Left
  - expect: { same as: start }
  - press: Right
  - expect: { region: [240, 80, 32, 32], colour: "#e2483d" }
  - press: Left Down
  - expect: { region: [208, 112, 32, 32], colour: "#e2483d" }
  - press: Up
  - expect: { region: [208, 80, 32, 32], colour: "#e2483d" }
  # All buttons must be released before the next action.
  - hold: Right
  - wait: 30 frames
  - press: Left
  - release: all
  - wait: 3 frames
  - expect: { text: "Actions Remaining: 145" }
  - expect: { region: [240, 80, 32, 32], colour: "#e2483d" }
