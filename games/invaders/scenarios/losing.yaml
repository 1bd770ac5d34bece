version: 1
name: Each hit costs 100 points and a life; after the last come the breakdown and another game
seed: 3
steps:
  - press: pause
  - until: { lamps: { life4: off } }
    within: 40 s
  - expect: { digits: { score: "-100" }, lamps: { status: red, life3: on }, terminal: You were hit }
  - wait: 1 s
  - expect: { lamps: { status: green } }
  - until: { lamps: { life1: off } }
    within: 30 s
  - expect:
      terminal: [GAME OVER, All your ships are lost., "Total points: -300", Play again?]
      terminal at:
        - { row: 6, column: 10, text: "Level  Level Points   Death Count  Mother Ships    Level Time" }
        - { row: 8, column: 10, text: "    1          -300             4           0/4          1:04" }
      lamps: { status: purple, life2: off, life3: off, life4: off }
  - type: y
  - expect:
      terminal: [Level 1, "Time  2:00"]
      digits: { score: "0" }
      lamps: { status: green, life4: on }
