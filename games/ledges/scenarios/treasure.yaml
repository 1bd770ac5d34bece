version: 1
name: SW3 stops and starts the treasure
steps:
  - turn: { speed: 0% }
  - press: sw2 sw3
  - remember: stopped
  - wait: 48 frames
  - expect: { same as: stopped }
  - press: sw3
  - wait: 42 frames
  - expect: { differs from: stopped, region: [50, 494, 924, 55] }
