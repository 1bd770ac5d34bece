version: 1
name: The intro screen starts on SW2, and a pause stops everything
steps:
  - press: sw3 centre
  - expect: { text: [Your Name, n0000000], golden: intro, lamps: { backlight: 100%, led0: off } }
  - press: sw2
  - expect: { no text: Your Name, golden: start }
  - wait: 1 s
  - press: centre
  - expect:
      text: [PAUSED, "Lives: 10", "Score: 0", "Time: 00:01", "Zombies: 0", "Food: 5"]
      golden: paused
  - remember: paused
  - press: right up down
  - wait: 3 s
  - expect: { same as: paused }
  - press: centre
  - expect: { no text: PAUSED }
  - wait: 1 s
  - press: centre
  - expect: { text: ["Lives: 10", "Time: 00:02", "Zombies: 0", "Food: 5"], overruns: 0 }
