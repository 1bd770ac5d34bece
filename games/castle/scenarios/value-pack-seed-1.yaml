version: 1
name: The first value pack comes at 30 seconds, with seed 1
seed: 1
steps:
  - press: A
  - wait: 29.8 s
  - expect: { text: "Time: 29", no text: Packs }
  - wait: 0.3 s
  - expect: { text: ["Time: 30", "Packs: 1"], golden: pack-seed-1 }
  # It is a shield, on the ground a few cells on.
  - { hold: Right, for: 30 frames }
  - expect: { text: ["Score: 500", Shield 10], no text: Packs }
