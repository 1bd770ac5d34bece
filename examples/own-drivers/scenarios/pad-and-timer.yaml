version: 1
name: The pad moves the square, and the interrupt counts seconds
steps:
  - hold: Right
    for: 10 frames
  - wait: 2 frames
  - expect: { text: ["x: 520", "seconds: 0"] }
  - wait: 1 s
  - expect: { text: "seconds: 1" }
