version: 1
name: The instructions come first, at level 0; Enter starts and Q quits
steps:
  - wait: 1 frames
  - expect:
      terminal: [Level 0, two minutes, 10 points, "mothership: 100 to 300", "to start, or Q to quit"]
      lamps: { status: white, life1: on, life2: on, life3: on, life4: on }
      digits: { score: "0" }
  - type: "\r"
  - expect: { terminal: [Level 1, "Time  2:00"], no terminal: two minutes, lamps: { status: green } }
  - type: q
  - expect: { halted: true, terminal: Goodbye., lamps: { status: off, life1: off } }
