version: 1
name: Draw game title and creator names
steps:
  - expect: { text: [Lantern Maze, The drupe authors], golden: main-menu }
