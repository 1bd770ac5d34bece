version: 1
name: A zombie eats dropped food, which scores ten and comes back to the inventory
steps:
  - turn: { speed: 0% }
  - press: sw2 down
  - wait: 110 frames
  - press: right
  - wait: 80 frames
  - press: right
  - wait: 10 frames
  - press: down
  - expect: { golden: food }
  - press: centre
  - expect: { text: ["Score: 1", "Zombies: 5", "Food: 3"] }
  - press: centre
  - wait: 12 frames
  - press: centre
  - expect: { text: ["Score: 11", "Zombies: 4", "Food: 4"] }
