version: 1
name: Another seed gives other blocks
seed: 2
steps:
  - turn: { speed: 0% }
  - press: sw2
  - expect: { golden: blocks-seed-2 }
