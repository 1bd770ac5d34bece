version: 1
name: Game Lost message drawn on lose condition
steps:
  - press: A
  - repeat: 74
    steps: [{ press: Right Left }]
  - press: Right
  - expect: { text: "Actions Remaining: 1", no text: Game Lost }
  - press: Left
  - expect: { text: [Game Lost, "Actions Remaining: 0"], no text: Game Won, golden: lost }
