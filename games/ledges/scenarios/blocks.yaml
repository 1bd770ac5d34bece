version: 1
name: The knob sets the blocks' speed, from a standstill
steps:
  - turn: { speed: 0% }
  - press: sw2
  - expect: { golden: blocks-seed-1 }
  - remember: still
  - wait: 1 s
  # The second row of blocks
  - expect: { same as: still, region: [50, 318, 924, 22] }
  - turn: { speed: 100% }
  - wait: 1 s
  - expect: { differs from: still, region: [50, 318, 924, 22] }
  - expect: { golden: blocks-moved }
