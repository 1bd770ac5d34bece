# The maze assignment, a rule to a line. None depends on a game's art or layout: a picture is compared only with its
# control, and cells are found from the pattern of walls in this folder's map.txt. There, the player starts at [1, 1],
# with a key at [1, 4], a door at [1, 6] and the exit above [1, 3].
version: 2
name: Maze
caps: { does not compile: 5, does nothing: 7 }
# The course's --deadline brings these into force.
late:
  - { up to: 24 hours, lose: 10 }
  - { up to: 48 hours, lose: 25 }
replace: [map.txt]
grid: { file: map.txt, wall: "#", floor: "." }

# With its wait, a press leaves a fifth of a second for a move to be animated. What may blink or fade in is
# remembered three times. Lines share these routes, and so their runs.
routines:
  up: [press: Up, wait: 6 frames]
  down: [press: Down, wait: 6 frames]
  left: [press: Left, wait: 6 frames]
  right: [press: Right, wait: 6 frames]
  a: [press: A, wait: 6 frames]
  start: [press: Start, wait: 6 frames]
  pause: [wait: 12 frames]
  watch: [{ repeat: 3, steps: [wait: 12 frames, remember: first] }]
  watch again: [{ repeat: 3, steps: [wait: 12 frames, remember: second] }]
  watch once more: [{ repeat: 3, steps: [wait: 12 frames, remember: third] }]
  menu: [{ until: { blank: false }, within: 3 s }, pause]
  game: [menu, a, pause, remember: game]
  idle: [{ repeat: 4, steps: [wait: 6 frames, wait: 6 frames, remember: idle] }]
  # These wait as a control does, and for as long. What follows them can go on from its run, which saves a board.
  linger: [{ repeat: 16, steps: [wait: 6 frames] }]
  linger long: [linger, linger, wait: 6 frames, wait: 6 frames]
  to the key: [right, right, remember: moved, right, remember: on the key]
  off the key and back: [to the key, left, remember: off the key, right, remember: back]
  through the door:
    [to the key, right, remember: at the door, a, remember: opened, right, right, remember: past it]
  to the last door:
    [through the door, right, right, right, a, down, down, remember: below, down, remember: one left]
  round the corner:
    [right, right, remember: right, down, remember: down, up, remember: up, left, remember: left]
  into a wall: [right, remember: at the wall, down, down, remember: stopped]
  win: [to the key, left, remember: off the key, a, watch]
  lose:
    [
      off the key and back,
      left,
      right,
      left,
      right,
      left,
      right,
      left,
      right,
      left,
      remember: one left,
      right,
      watch,
    ]

lines:
  - name: 1a Game title
    points: 1
    steps: [menu, idle]
    looks:
      - heading: { in: idle, above: Start Game }
  # Only a person can tell a name from other text. The student's page shows the menu.
  - name: 1a Creator names
    points: 1
    by hand: true
    steps: [menu, idle]
  - name: 1b Main menu options
    points: 1
    steps: [menu, idle]
    looks:
      - { text: { in: idle, shows: Start Game }, points: 0.5 }
      - { text: { in: idle, shows: Quit Game }, points: 0.5 }
  # Up and Down move things in any game, so a selector is judged only where there is a menu.
  - name: 1b A selector shows the chosen option
    points: 1
    steps: [menu]
    test: [down, watch]
    given:
      - text: { in: first, shows: Start Game }
    looks:
      - changed: { from: control, to: first, beside: Quit Game }
  - name: 1c Up and Down move the selector
    points: 1
    steps: [menu]
    test: [down, watch, up, watch again]
    given:
      - text: { in: first, shows: Start Game }
    looks:
      - changed: { from: control, to: first }
      - unchanged: { from: control, to: second }
  - name: 1d A on Start Game starts the game
    points: 1
    steps: [menu]
    test: [a, pause, idle, expect: { blank: false, halted: false }]
    looks:
      - changed: { from: control, to: idle }
      - no text: { in: idle, shows: Start Game }
  - name: 1e A on Quit Game clears the screen and exits
    points: 1
    steps: [menu, linger, down, a, { until: { blank: true }, within: 1 s }, up, a, expect: { blank: true }]

  - name: 2a A centred grid of square cells, walls and floors
    points: 2
    needs: map.txt
    steps: [game, idle, remember: settled]
    looks:
      - grid: { in: settled, smallest cell: 16 }
  - name: 2a Doors and the exit
    points: 1
    needs: map.txt
    steps: [game, idle]
    looks:
      - distinct: { in: idle, marks: DE }
  - name: 2a Keys
    points: 1
    needs: map.txt
    steps: [game, idle]
    looks:
      - distinct: { in: idle, marks: K }
  - name: 2a The player and the start
    points: 1
    needs: map.txt
    steps: [game, to the key]
    looks:
      - distinct: { in: moved, marks: S, cells: [[1, 3]] }
  - name: 2a Actions Remaining starts at the map's most, and is drawn
    points: 1.5
    needs: map.txt
    steps: [game, idle]
    looks:
      - number: { in: idle, after: Actions, is: 15 }
  - name: 2a Keys Collected starts at 0, and is drawn
    points: 1.5
    needs: map.txt
    steps: [game, idle]
    looks:
      - number: { in: idle, after: Keys, is: 0 }
  - name: 2a Game Won, prominently, when the exit is opened
    points: 1
    needs: map.txt
    steps: [game, win]
    looks:
      - text: { in: first, shows: Game Won }
      - no text: { in: game, shows: Game Won }
      - no text: { in: off the key, shows: Game Won }
      - { no text: { in: first, shows: Game Lost }, always: true }
      - { text: { in: first, shows: Game Won, prominently: true }, points: 0.5 }
  - name: 2a Game Lost, prominently, when no action is left
    points: 0.75
    needs: map.txt
    steps: [game, lose]
    looks:
      - text: { in: first, shows: Game Lost }
      - no text: { in: game, shows: Game Lost }
      - no text: { in: one left, shows: Game Lost }
      - { no text: { in: first, shows: Game Won }, always: true }
      - { text: { in: first, shows: Game Lost, prominently: true }, points: 0.5 }
  - name: 2a Game Lost, when a door on the left takes the last action
    points: 0.25
    needs: map.txt
    steps: [game, to the last door, a, watch]
    given:
      - number: { in: one left, after: Actions, is: 1 }
    looks:
      - text: { in: first, shows: Game Lost }

  - name: 2b A filled box with a border, in the centre
    points: 1
    steps: [game]
    test: [start, watch]
    looks:
      - box: { from: control, to: first }
  - name: 2b Game menu options
    points: 1
    steps: [game, start, watch]
    looks:
      - { text: { in: first, shows: Restart Game }, points: 0.5 }
      - { text: { in: first, shows: Quit }, points: 0.5 }
  - name: 2b A selector shows the chosen option
    points: 1
    steps: [game, start, watch]
    test: [down, watch again]
    given:
      - text: { in: first, shows: Restart Game }
    looks:
      - changed: { from: control, to: second, beside: Quit }
  - name: 2b The closed menu is erased
    points: 2
    steps: [game]
    test: [start, watch, linger, start, watch again]
    looks:
      - changed: { from: control, to: first }
      - unchanged: { from: control, to: second }

  - name: 2c The D-pad moves the player by one cell
    points: 1
    needs: map.txt
    steps: [game]
    test: [round the corner]
    looks:
      - cells: { from: control, to: right, changed: [[1, 1], [1, 3]] }
      - cells: { from: control, to: down, changed: [[2, 3]] }
      - cells: { from: control, to: up, changed: [[1, 3]] }
      - cells: { from: control, to: left, changed: [[1, 2]] }
  - name: 2c A move costs one action
    points: 0.5
    needs: map.txt
    steps: [game, round the corner]
    looks:
      - number: { in: right, after: Actions, from: game, goes: down, by: 2 }
      - number: { in: left, after: Actions, from: game, goes: down, by: 5 }
  - name: 2c Walls and a shut exit stop the player
    points: 0.5
    needs: map.txt
    steps: [game]
    test: [into a wall, right, remember: at the exit, up, left, remember: left]
    looks:
      - cells: { from: control, to: at the exit, changed: [[1, 3]] }
      - cells: { from: control, to: left, changed: [[1, 2]] }
  - name: 2c A move into a wall costs no action
    points: 0.5
    needs: map.txt
    steps: [game, into a wall]
    looks:
      - number: { in: stopped, after: Actions, from: at the wall, goes: nowhere }
  - name: 2c A key is collected
    points: 0.5
    needs: map.txt
    steps: [game, to the key]
    looks:
      - number: { in: moved, after: Keys, from: game, goes: nowhere }
      - number: { in: on the key, after: Keys, from: moved, goes: up, by: 1 }
      - number: { in: on the key, after: Actions, from: moved, goes: down, by: 1 }
  - name: 2c A collected key is removed
    points: 0.5
    needs: map.txt
    steps: [game]
    test: [off the key and back]
    looks:
      - cells: { from: control, to: off the key, changed: [[1, 4]] }
      - number: { in: back, after: Keys, from: on the key, goes: nowhere }
  - name: 2c All buttons are released before the next action
    points: 0.5
    needs: map.txt
    steps:
      - game
      - linger long
      - right
      - remember: before
      - hold: Right
      - wait: 48 frames
      - hold: Left
      - wait: 6 frames
      - release: Right
      - wait: 6 frames
      - release: Left
      - pause
      - remember: released
    looks:
      - number: { in: released, after: Actions, from: before, goes: down, by: 1 }
  - name: 2c A opens a door beside the player, and leaves floor
    points: 1
    needs: map.txt
    steps: [game]
    test: [to the last door]
    looks:
      - cells: { from: control, to: opened, changed: [[1, 6]] }
      - cells: { from: control, to: past it, changed: [[1, 7]] }
      - cells: { from: control, to: below, changed: [[3, 10]] }
  - name: 2c Opening a door costs one key
    points: 0.5
    needs: map.txt
    steps: [game, through the door]
    looks:
      - number: { in: opened, after: Keys, from: at the door, goes: down, by: 1 }
  - name: 2c Opening a door costs one action
    points: 0.5
    needs: map.txt
    steps: [game, through the door]
    looks:
      - number: { in: opened, after: Actions, from: at the door, goes: down, by: 1 }
  - name: 2c Without a key, doors and the exit stay shut
    points: 0.5
    needs: map.txt
    steps: [game]
    test:
      [
        down,
        remember: at the door,
        a,
        remember: tried,
        down,
        up,
        right,
        right,
        remember: at the exit,
        a,
        pause,
        remember: end,
      ]
    looks:
      - cells: { from: control, to: at the exit, changed: [[1, 3]], unchanged: [[3, 1]] }
      - no text: { in: end, shows: Game Won }
      - number: { in: tried, after: Actions, from: at the door, goes: nowhere }
  - name: 2c A key opens nothing from afar, or without A
    points: 0.5
    needs: map.txt
    steps: [game, to the key, a, remember: tried, right, remember: at the door, right, remember: pushed]
    looks:
      - number: { in: tried, after: Keys, from: on the key, goes: nowhere }
      - number: { in: tried, after: Actions, from: on the key, goes: nowhere }
      - number: { in: pushed, after: Actions, from: at the door, goes: nowhere }
  - name: 2c Start opens the game menu
    points: 0.5
    steps: [game]
    test: [start, watch]
    looks:
      - changed: { from: control, to: first }
  - name: 2c The player stays put while the menu is open
    points: 0.5
    needs: map.txt
    steps: [game]
    test:
      [
        start,
        watch,
        down,
        watch again,
        up,
        watch once more,
        right,
        start,
        pause,
        remember: closed,
        right,
        remember: moved,
      ]
    given:
      - no text: { in: closed, shows: Restart Game }
    looks:
      - cells: { from: control, to: moved, changed: [[1, 2]] }
      - number: { in: closed, after: Actions, from: game, goes: nowhere }
  # A game may ignore the pad for its message's first second.
  - name: 2c Any button leaves a lost game
    points: 0.5
    needs: map.txt
    steps: [game, lose, pause, pause, press: B, watch again]
    given:
      - text: { in: first, shows: Game Lost }
    looks:
      - text: { in: second, shows: Start Game }
  - name: 2c Any button leaves a won game
    points: 0.5
    needs: map.txt
    steps: [game, win, pause, pause, press: Start, watch again]
    given:
      - text: { in: first, shows: Game Won }
    looks:
      - text: { in: second, shows: Start Game }

  - name: 2d Up and Down move the selector
    points: 1
    steps: [game, start, watch]
    test: [down, watch again, up, watch once more]
    given:
      - text: { in: first, shows: Restart Game }
    looks:
      - changed: { from: control, to: second }
      - unchanged: { from: control, to: third }
  - name: 2d A on Restart Game resets the game
    points: 1
    needs: map.txt
    steps: [game]
    test: [through the door, right, start, pause, a, pause, pause, remember: restarted]
    looks:
      - cells: { from: control, to: past it, changed: [[1, 1]] }
      - cells: { from: control, to: restarted, unchanged: [[1, 1], [1, 4], [1, 6], [1, 8]] }
      - no text: { in: restarted, shows: Restart Game }
      - number: { in: restarted, after: Actions, from: game, goes: nowhere }
      - number: { in: restarted, after: Keys, from: game, goes: nowhere }
  - name: 2d A on Quit returns to the main menu
    points: 1
    steps: [game, start, watch, down, watch again, a, watch once more]
    looks:
      - no text: { in: second, shows: Start Game }
      - text: { in: third, shows: Start Game }
  - name: 2d Start closes the game menu
    points: 1
    needs: map.txt
    steps: [game]
    test: [start, watch, linger, start, watch again, right, remember: moved]
    looks:
      - changed: { from: control, to: first }
      - cells: { from: control, to: moved, changed: [[1, 1], [1, 2]] }

  - { name: 3a Functions generalise repeated procedures, points: 5, by hand: true }
  - { name: 3b Data structures represent the game's state, points: 5, by hand: true }
  - { name: 4 Well documented code, points: 5, by hand: true }
