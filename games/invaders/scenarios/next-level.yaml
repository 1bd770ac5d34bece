version: 1
name: Motherships give bonuses, and clearing the invaders starts a faster level from 0 points
seed: 2
steps:
  - press: pause
  - repeat: 2
    steps: [{ type: d }, { wait: 3 frames }]
  - repeat: 284
    steps: [{ type: " " }]
  - expect: { terminal: "Mothership down: +290" }
  - repeat: 400
    steps: [{ type: " " }]
  - until: { terminal: Level 2 }
    within: 1 s
  # 700 for the invaders, 630 for three motherships and 50 for the level, less 300 for three hits
  - expect: { terminal: [Total 1080, Score 0, "|       WWWWWWW       |"], digits: { score: "0" } }
  - until: { no terminal: "|       WWWWWWW       |" }
    within: 0.42 s
