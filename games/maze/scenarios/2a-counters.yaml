version: 1
name: Actions Remaining and Keys Collected drawn
steps:
  - press: A
  - expect: { text: ["Actions Remaining: 150", "Keys Collected: 0"] }
  - press: Right*4 Down*2
  - expect: { text: ["Actions Remaining: 144", "Keys Collected: 1"] }
  # The key is gone from its cell.
  - press: Up Down
  - expect: { text: ["Actions Remaining: 142", "Keys Collected: 1"] }
