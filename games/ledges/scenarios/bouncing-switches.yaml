version: 1
name: A switch that bounces counts once
steps:
  - press: sw2 down down centre
    bounce: true
  - expect: { text: [PAUSED, "Food: 3"] }
