version: 1
name: The button pauses the game and its clock
steps:
  - press: pause
    bounce: true
  - wait: 1.1 s
  - press: pause
    bounce: true
  - type: "a "
  - wait: 3 s
  - expect:
      terminal: [PAUSED, "Time  1:59", "|         WWWWWWW     |", "|          A          |"]
      lamps: { status: blue }
  - press: pause
  - wait: 1 s
  - expect: { no terminal: [PAUSED, "^"], terminal: "Time  1:58", lamps: { status: green } }
