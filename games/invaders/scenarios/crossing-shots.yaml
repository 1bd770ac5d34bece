version: 1
name: A shot and a bomb pass through each other
seed: 2
steps:
  - press: pause
  - repeat: 2
    steps: [{ type: d }, { wait: 3 frames }]
  - repeat: 14
    steps: [{ type: " " }]
  - until: { terminal: "~" }
    within: 0.2 s
  - wait: 0.1 s
  - expect: { no terminal: "~", terminal: [v, ^] }
