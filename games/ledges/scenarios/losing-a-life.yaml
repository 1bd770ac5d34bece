version: 1
name: Jumping off the screen costs a life, and the backlight and contrast fade out and in
steps:
  - turn: { speed: 0% }
  - press: sw2 up
  - wait: 13 frames
  - expect: { lamps: { backlight: 35%..65% }, golden: fading }
  - until: { blank: true, region: [50, 76, 924, 528] }
    within: 20 frames
  - expect: { lamps: { backlight: 0%..15% } }
  - wait: 15 frames
  - expect: { lamps: { backlight: 35%..65% } }
  - wait: 30 frames
  - expect: { lamps: { backlight: 100% }, golden: respawned }
  - press: centre
  - expect: { text: "Lives: 9" }
