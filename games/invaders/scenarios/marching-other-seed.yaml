version: 1
name: With another seed the invaders set off to the left
seed: 3
steps:
  - press: pause
  - wait: 0.5 s
  - expect: { terminal: "|      WWWWWWW        |" }
