# Micro Space Invaders, on the terminal. The assignment has no table of points, so these are this rubric's own.
# Characters are counted between the walls, wherever a game draws them. No script can be sure to clear a level or to
# hit a mothership, so those rules are for a person.
version: 2
name: Invaders
display: terminal
wiring: wiring.txt
walls: { columns: 21, rows: 15 }
seconds: 600

routines:
  instructions: [wait: 60 frames, remember: instructions]
  game: [instructions, type: "\r", wait: 9 frames, remember: start]
  watch: [{ repeat: 30, steps: [remember: marching, wait: 6 frames] }]
  fire: [type: " ", { repeat: 20, steps: [remember: firing, remember: battle, wait: 3 frames] }]
  volley: [fire, fire, fire, fire, fire, fire, fire, fire, fire, fire]
  stand:
    - repeat: 30
      steps:
        [
          { type: " ", for: 0 frames },
          { repeat: 4, steps: [remember: standing, remember: battle, wait: 15 frames] },
        ]
  pause: [{ hold: pause, for: 6 frames }, wait: 30 frames]
  go to the left wall: [{ repeat: 10, steps: [{ type: a, for: 30 frames }] }]
  hide: [go to the left wall, wait: 110 s, remember: at 115 s, wait: 10 s, remember: at 125 s]

lines:
  - { name: Instructions, points: 2, by hand: true, steps: [instructions] }
  - name: Level 0 before play, and then level 1
    points: 2
    steps: [game]
    looks:
      - { number: { in: instructions, after: Level, is: 0 }, points: 1 }
      - { number: { in: start, after: Level, is: 1 }, points: 1 }
  - name: A board of 21 by 15
    points: 2
    steps: [game, watch]
    looks:
      - walls: { in: marching }
  - name: 35 invaders, of three kinds
    points: 3
    steps: [game, watch]
    looks:
      - { number: { in: marching, count: OMW, is: 35 }, points: 1.5 }
      - { number: { in: marching, count: O, at least: 1 }, points: 0.5 }
      - { number: { in: marching, count: M, at least: 1 }, points: 0.5 }
      - { number: { in: marching, count: W, at least: 1 }, points: 0.5 }
  # Twelve fair tosses are all alike for one student in two thousand.
  - name: The invaders start in one place, and set off either way
    points: 3
    seed: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    steps: [game, { repeat: 8, steps: [wait: 6 frames, remember: setting off] }]
    looks:
      - { number: { in: start, place: OMW, from: other seed, goes: nowhere }, times: [6, 12], points: 1 }
      - { number: { in: setting off, place: OMW, from: previous, goes: up }, points: 2 }
      - { number: { in: setting off, place: OMW, from: previous, goes: down }, points: 2 }
  - name: The invaders step twice a second
    points: 2
    steps: [game, watch]
    looks:
      - { number: { in: marching, place: OMW, from: previous, goes: up or down }, times: [5, 7] }
  - name: The ship moves left and right
    points: 2
    steps: [game, { type: a, for: 42 frames }, remember: left, { type: d, for: 42 frames }, remember: right]
    looks:
      - { number: { in: left, place: A, from: start, goes: down }, points: 1 }
      - { number: { in: right, place: A, from: left, goes: up }, points: 1 }
  - name: The ship moves no faster than the refresh
    points: 1
    steps: [game, type: dddddddddd, remember: at once, wait: 42 frames, remember: later]
    given:
      - number: { in: later, place: A, from: start, goes: up }
    looks:
      - number: { in: at once, place: A, from: start, by at most: 3 }
  - name: The player shoots
    points: 2
    steps: [game, volley]
    looks:
      - number: { in: start, count: ^, is: 0 }
      - number: { in: firing, count: ^, at least: 1 }
  - name: A shot destroys one invader, and scores on the display
    points: 4
    steps: [game, volley]
    # A shot can hide an invader for a moment, so the count must stay down by one for longer than that.
    given:
      - { number: { in: firing, count: OMW, from: start, goes: down }, as: hit, lasting: 8 }
      - { number: { in: hit, count: OMW, from: start, goes: down }, always: true }
    looks:
      - { number: { in: hit, count: OMW, from: start, goes: down, by: 1 }, times: [4, 8], points: 2 }
      - { number: { in: start, digits: score, is: 0 }, points: 1 }
      # The ship may be hit first, and the score be below 0.
      - { number: { in: firing, digits: score, from: previous, goes: up }, points: 1 }
  - name: A hit weakens a shield, and the next removes it
    points: 2
    steps: [game, volley, stand]
    given:
      - number: { in: start, count: S, at least: 1 }
      - number: { in: battle, count: Ss, from: start, goes: down }
    looks:
      - number: { in: battle, count: s, at least: 1 }
  - name: The invaders shoot
    points: 1
    steps: [game, volley, stand]
    looks:
      - number: { in: battle, count: v, at least: 1 }
  - { name: Shots pass through each other as ~, points: 1, by hand: true }
  - name: A mothership is faster than the invaders
    points: 1
    steps: [game, volley, stand]
    given:
      - { number: { in: standing, count: X, from: previous, goes: up }, as: passing, lasting: 7 }
      - { number: { in: passing, count: X, at least: 1 }, always: true }
    looks:
      - { number: { in: passing, place: X, from: previous, goes: up or down }, times: [4, 6] }
  - { name: A mothership's side and bonus are random, points: 2, by hand: true }
  - name: Four LEDs show the lives, and a hit puts one out
    points: 3
    steps: [game, volley, stand]
    given:
      - { number: { in: battle, lit: [life1, life2, life3, life4], from: previous, goes: down }, as: hit }
    looks:
      - {
          number: { in: hit, lit: [life1, life2, life3, life4], from: before hit, goes: down, by: 1 },
          points: 1.5,
        }
      - { number: { in: start, lit: [life1, life2, life3, life4], is: 4 }, points: 1.5 }
  # A game may stop its score at 0, and a shot may score at the same time.
  - name: A hit costs 100 points
    points: 2
    steps: [game, volley, stand]
    given:
      - { number: { in: standing, digits: score, at least: 100 }, as: ahead, lasting: 120 }
      - number: { in: ahead, lit: [life1, life2, life3, life4], from: previous, goes: down }
        as: hit
        lasting: 2
      - number: { in: before hit, count: v, at least: 1 }
      - number: { in: before hit, digits: score, at least: 100 }
      - { number: { in: hit, count: OMWX, from: before hit, goes: nowhere }, always: true }
    looks:
      - number: { in: hit, digits: score, from: before hit, goes: down, by: 100 }
  - name: The RGB LED is white, green, and red at a shot
    points: 3
    steps: [game, fire]
    looks:
      - { lamp: { in: instructions, name: status, is: white }, points: 1 }
      - { lamp: { in: start, name: status, is: green }, points: 1 }
      - { lamp: { in: firing, name: status, is: red }, points: 1 }
  - name: The button pauses and resumes
    points: 4
    steps: [game, pause, { repeat: 12, steps: [remember: paused, wait: 6 frames] }, pause, watch]
    looks:
      - { number: { in: paused, place: OMW, from: previous, goes: nowhere }, always: true, points: 1 }
      - { text: { in: paused, shows: Paused }, points: 1 }
      - { lamp: { in: paused, name: status, is: blue }, points: 1 }
      - { number: { in: marching, place: OMW, from: previous, goes: up or down }, points: 1 }
  - name: The game lasts two minutes, while a life is left
    points: 1
    steps: [game, hide]
    given:
      - number: { in: at 115 s, lit: [life1, life2, life3, life4], at least: 1 }
    looks:
      - no text: { in: at 115 s, shows: Game Over }
      - text: { in: at 125 s, shows: Game Over }
  - name: GAME OVER, in purple
    points: 2
    steps: [game, hide]
    looks:
      - { text: { in: at 125 s, shows: Game Over }, points: 1 }
      - { lamp: { in: at 125 s, name: status, is: purple }, points: 1 }
  - { name: The breakdown and the offer to play again, points: 2, by hand: true, steps: [game, hide] }
  - { name: A cleared level brings a faster one and a new score, points: 3, by hand: true }
