version: 1
name: Press A button to open doors (if open action is valid)
steps:
  # Beside a door with no key, the door neither opens nor lets the player through.
  - press: A Down*2 Right*2 Down*2 Right*2 Down*2
  - remember: locked
  - press: A Left
  - expect: { same as: locked }
  # With a key and no door, nothing happens either.
  - press: Up*2 Left*2 Up*2 Left*2 Up*2 Right*4 Down*2 A
  - expect: { text: ["Actions Remaining: 124", "Keys Collected: 1"] }
  - press: Up*2 Left*4 Down*2 Right*2 Down*2 Right*2 Down*2 A
  - expect: { text: ["Actions Remaining: 107", "Keys Collected: 0"] }
  - expect: { region: [304, 272, 32, 32], no colour: "#a5642f" }
  - press: Left
  - expect: { region: [304, 272, 32, 32], colour: "#e2483d" }
