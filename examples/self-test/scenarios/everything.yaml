version: 1
name: Shows each device at work
steps:
  - press: button
    bounce: true
  - hold: Up+A
  - wait: 2.2 s
  - expect:
      text: ["Seconds: 2", "Button presses: 1", "Pad: Up A", "RGB LED: cyan"]
      lamps: { rgb: cyan }
      serial: 2 s
  - expect: { colour: "#ff0000", region: [750, 100, 100, 100] }
