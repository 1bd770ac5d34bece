version: 1
name: Monsters and holes take the lives
steps:
  - remember: main menu
  - press: A
  # Off the stone and into a hole.
  - { hold: Right, for: 50 frames }
  - { hold: Right+Up, for: 1 frame }
  - hold: Right
  - until: { text: "Lives: 2" }
  - release: all
  # Over the stone, to wait there for the slime.
  - repeat: 2
    steps:
      - { hold: Right, for: 60 frames }
      - { hold: Right+Up, for: 1 frame }
      - { hold: Right, for: 30 frames }
      - wait: 12 s
  - expect: { text: [Game Lost, "Lives: 0"], no text: Game Won }
  - press: Select
  - expect: { same as: main menu }
