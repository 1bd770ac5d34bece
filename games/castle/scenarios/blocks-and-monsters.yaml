version: 1
name: Coin blocks, wood blocks and monsters
steps:
  - press: A
  - { hold: Right, for: 32 frames }
  - wait: 10 frames
  - { hold: Up, for: 1 frame }
  - wait: 50 frames
  - expect: { text: ["Score: 50", "Coins: 1"] }
  # The block stays, with no coin in it.
  - { hold: Up, for: 1 frame }
  - wait: 50 frames
  - expect: { text: ["Score: 50", "Coins: 1"] }
  - expect: { region: [304, 512, 32, 32], colour: "#8a5636", no colour: "#ffd34d" }
  # Onto the stone, and from there onto the slime.
  - { hold: Right, for: 30 frames }
  - { hold: Up, for: 1 frame }
  - { hold: Right, for: 10 frames }
  - wait: 40 frames
  - expect: { colour: "#b866e0" }
  - expect: { region: [432, 512, 32, 32], colour: "#c98443" }
  - { hold: Right, for: 14 frames }
  - expect: { text: ["Score: 150", "Lives: 3"], no colour: "#b866e0" }
  # The bounce breaks the wood block above.
  - wait: 60 frames
  - expect: { text: "Score: 160" }
  - expect: { region: [432, 512, 32, 32], no colour: "#c98443" }
