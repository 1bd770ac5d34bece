version: 1
name: After a game over, SW2 leaves only the student number
steps:
  - turn: { speed: 0% }
  - press: sw2
  - repeat: 9
    steps: [{ press: up }, { wait: 70 frames }]
  - press: up
  - wait: 3 s
  - expect: { text: GAME OVER }
  - press: sw2
  - expect: { text: n0000000, no text: [GAME OVER, Your Name], golden: ended }
  - remember: ended
  - press: sw2 sw3 centre
  - expect: { same as: ended, lamps: { led0: off, led1: off } }
