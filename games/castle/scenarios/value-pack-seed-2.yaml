version: 1
name: The first value pack comes at 30 seconds, with seed 2
seed: 2
steps:
  - press: A
  - wait: 29.8 s
  - expect: { text: "Time: 29", no text: Packs }
  - wait: 0.3 s
  - expect: { text: ["Time: 30", "Packs: 1"], golden: pack-seed-2 }
