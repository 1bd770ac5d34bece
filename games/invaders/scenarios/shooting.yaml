version: 1
name: Two shots take a shield, and the third one invader
seed: 3
steps:
  - press: pause
  - type: " "
  - expect: { lamps: { status: red }, terminal at: { row: 18, column: 26, text: "^" } }
  - wait: 0.35 s
  - expect: { lamps: { status: green }, terminal at: { row: 16, column: 25, text: SsS } }
  - type: " "
  - wait: 0.35 s
  - expect: { terminal at: { row: 16, column: 25, text: S S } }
  - type: " "
  - wait: 1 s
  - expect: { terminal: Score 10, digits: { score: "10" } }
