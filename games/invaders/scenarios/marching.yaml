version: 1
name: 35 invaders step twice a second, and the ship moves one cell a refresh
steps:
  - press: pause
  - wait: 0.4 s
  - expect:
      terminal at:
        - { row: 4, column: 15, text: "+---------------------+" }
        - { row: 6, column: 15, text: "|       WWWWWWW       |" }
        - { row: 7, column: 15, text: "|       MMMMMMM       |" }
        - { row: 8, column: 15, text: "|       MMMMMMM       |" }
        - { row: 9, column: 15, text: "|       OOOOOOO       |" }
        - { row: 10, column: 15, text: "|       OOOOOOO       |" }
        - { row: 19, column: 15, text: "|          A          |" }
        - { row: 20, column: 15, text: "+---------------------+" }
  - wait: 0.1 s
  - expect: { terminal: "|        WWWWWWW      |" }
  - wait: 0.4 s
  - expect: { terminal: "|        WWWWWWW      |" }
  - wait: 0.1 s
  - expect: { terminal: "|         WWWWWWW     |" }
  - type: aaaaa
  - wait: 0.3 s
  - expect: { terminal: "|         A           |" }
  - type: "\e[C"
  - wait: 0.1 s
  - expect: { terminal: "|          A          |" }
