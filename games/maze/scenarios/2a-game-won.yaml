version: 1
name: Game Won message drawn on win condition
steps:
  - press: A
  - press: Right*4 Down*2 Up*2 Left*4 Down*2 Right*2 Down*2 Right*2 Down*2 Right*2 Down*2 Left*2 Down*2 A
  - press: Down*2 Left*2 Down*4 Right*2 Up*2 Right*2 Up*2 Right*2 Up*2 Right*2 Down*2 Right*2
  - press: Left*2 Up*2 Left*2 A Up*2 Right*6 Up*4 Right*2 Up*2 Right*2 Down*4 Up*4 Left*2 Down*6 Right*2 A
  - press: Down*2 Left*2 Down*2 Right*2 Down*2 Left*2 Down*2 Right*2 Down*2 Left*8 Right*6
  - expect: { text: ["Actions Remaining: 17", "Keys Collected: 1"], no text: Game Won }
  - press: A
  - expect: { text: Game Won, no text: Game Lost, golden: won }
  - press: Y
  - expect: { text: Start Game, no text: Game Won }
