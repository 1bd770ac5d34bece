version: 1
name: The game ends at two minutes, with ships left
steps:
  - press: pause
  - repeat: 10
    steps: [{ type: a }, { wait: 3 frames }]
  - wait: 118.8 s
  - expect: { terminal: "Time  0:01", no terminal: GAME OVER, lamps: { status: green } }
  - wait: 0.2 s
  - expect:
      terminal: [GAME OVER, The two minutes are up., "0/8          2:00"]
      lamps: { status: purple, life3: on }
      overruns: 0
  - type: n
  - expect: { halted: true }
