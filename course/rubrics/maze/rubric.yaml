# The maze assignment. No line depends on a game's art or layout: a picture is compared only with other pictures
# of the same game, and cells are found from the pattern of walls in this folder's map.txt.
version: 1
name: Maze
caps: { does not compile: 5, does nothing: 7 }
replace: [map.txt]
grid: { file: map.txt, wall: "#", floor: "." }

# With its wait, a press leaves a fifth of a second for a move to be animated.
routines:
  up: [press: Up, wait: 6 frames]
  down: [press: Down, wait: 6 frames]
  left: [press: Left, wait: 6 frames]
  right: [press: Right, wait: 6 frames]
  a: [press: A, wait: 6 frames]
  start: [press: Start, wait: 6 frames]
  menu: [{ until: { blank: false }, within: 1 s }, wait: 6 frames, remember: menu]
  game: [menu, a, remember: game]
  game menu: [start, expect: { differs from: game }, remember: game menu]
  to the first key: [right, right, right]
  there and back: [right, left, right, left, right, left]
  use all actions: [there and back, there and back]

lines:
  - name: 1a Game title
    points: 1
    steps: [menu]
    looks:
      - heading: { in: menu, above: Start Game }
  # Only a person can tell a name from other text. The student's page shows the menu.
  - name: 1a Creator names
    points: 1
    by hand: true
    steps: [menu]
  - name: 1b Main menu options
    points: 2
    steps: [menu, expect: { text: [Start Game, Quit Game] }]
  # Whether a selector wraps round or stops, two more presses leave it on the second of two options.
  - name: 1c Up and Down move the selector
    points: 1
    steps:
      - menu
      - down
      - expect: { differs from: menu }
      - remember: second
      - down
      - down
      - { until: { same as: second }, within: 1 s }
      - up
      - { until: { same as: menu }, within: 1 s }
  - name: 1d A on Start Game starts the game
    points: 1
    steps: [menu, a, expect: { differs from: menu, no text: Start Game, blank: false, halted: false }]
  - name: 1e A on Quit Game clears the screen
    points: 1
    steps: [menu, down, press: A, { until: { blank: true }, within: 1 s }]

  - name: 2a A centred grid of square cells, walls and floors
    points: 2
    needs: map.txt
    steps: [game]
    looks:
      - grid: { in: game, smallest cell: 16 }
  - name: 2a Doors and the exit
    points: 1
    needs: map.txt
    steps: [game]
    looks:
      - distinct: { in: game, marks: DE }
  - name: 2a Keys
    points: 1
    needs: map.txt
    steps: [game]
    looks:
      - distinct: { in: game, marks: K }
  - name: 2a The player and the start
    points: 1
    needs: map.txt
    steps: [game, right, right, remember: moved]
    looks:
      - distinct: { in: moved, marks: S, cells: [[1, 3]] }
  - name: 2a Actions Remaining
    points: 2
    needs: map.txt
    steps: [game, right, right, remember: moved]
    looks:
      - number: { in: game, after: Actions, is: 12 }
      - number: { in: moved, after: Actions, is: 10 }
  - name: 2a Keys Collected
    points: 1
    needs: map.txt
    steps: [game, to the first key, remember: one key]
    looks:
      - number: { in: game, after: Keys, is: 0 }
      - number: { in: one key, after: Keys, is: 1 }
  - name: 2a Game Won
    points: 1
    needs: map.txt
    steps:
      - game
      - to the first key
      - expect: { no text: Game Won }
      - press: A
      - { until: { text: Game Won }, within: 1 s }
  - name: 2a Game Lost
    points: 1
    needs: map.txt
    steps:
      [game, expect: { no text: Game Lost }, use all actions, { until: { text: Game Lost }, within: 1 s }]

  - name: 2b A filled box with a border, in the centre
    points: 1
    steps: [game, game menu]
    looks:
      - box: { from: game, to: game menu }
  - name: 2b Game menu options
    points: 2
    steps: [game, game menu, expect: { text: [Restart Game, Quit] }]
  - name: 2b The closed menu is erased
    points: 2
    steps: [game, game menu, start, { until: { same as: game }, within: 1 s }]

  - name: 2c The D-pad moves the player
    points: 3
    needs: map.txt
    steps: [game, right, right, remember: right, down, remember: down, up, remember: up, left, remember: left]
    looks:
      - cells: { from: game, to: right, changed: [[1, 1], [1, 3]] }
      - cells: { from: right, to: down, changed: [[1, 3], [2, 3]] }
      - cells: { from: down, to: up, changed: [[2, 3], [1, 3]] }
      - cells: { from: up, to: left, changed: [[1, 3], [1, 2]] }
  - name: 2c Walls stop the player
    points: 1
    needs: map.txt
    steps: [game, right, down, down, right, remember: moved]
    looks:
      - cells: { from: game, to: moved, changed: [[1, 3]], unchanged: [[3, 3]] }
  - name: 2c A opens a door with a key
    points: 2
    needs: map.txt
    steps: [game, to the first key, right, a, right, right, remember: past the door]
    looks:
      - cells: { from: game, to: past the door, changed: [[1, 7]] }
  - name: 2c A door stays shut without a key
    points: 1
    needs: map.txt
    steps: [game, down, a, down, down, remember: at the door]
    looks:
      - cells: { from: game, to: at the door, changed: [[2, 1]], unchanged: [[4, 1]] }
  - name: 2c Start opens the game menu
    points: 1
    steps: [game, game menu]
  - name: 2c Any button leaves a finished game
    points: 1
    needs: map.txt
    steps:
      [
        game,
        expect: { differs from: menu },
        use all actions,
        wait: 1 s,
        press: B,
        { until: { same as: menu }, within: 1 s },
      ]

  - name: 2d Up and Down move the selector
    points: 1
    steps:
      [
        game,
        game menu,
        down,
        expect: { differs from: game menu },
        up,
        { until: { same as: game menu }, within: 1 s },
      ]
  - name: 2d A on Restart Game resets the game
    points: 1
    needs: map.txt
    steps:
      [
        game,
        to the first key,
        expect: { differs from: game },
        game menu,
        a,
        { until: { same as: game }, within: 1 s },
      ]
  - name: 2d A on Quit returns to the main menu
    points: 1
    steps: [game, game menu, down, a, { until: { same as: menu }, within: 1 s }]
  - name: 2d Start closes the game menu
    points: 1
    needs: map.txt
    steps: [game, game menu, start, right, remember: moved]
    looks:
      - cells: { from: game, to: moved, changed: [[1, 1], [1, 2]] }

  - { name: 3a Functions generalise repeated procedures, points: 5, by hand: true }
  - { name: 3b Data structures represent the game's state, points: 5, by hand: true }
  - { name: 4 Well documented code, points: 5, by hand: true }
