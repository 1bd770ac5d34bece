// Copies of the rubrics' games with one fault each, of kinds that no mutant of the maze's rules has. Each must lose
// points on its own line, or have it left for a person where that is marked "?". An argument narrows it to one rubric.
import { loadRubric } from "../../../course/grade/rubric.ts";
import { buildCopy, markImage, type Edit } from "../copies.ts";

const FIXTURES = "test/course/fixtures";
const [MAZE, FLAT] = ["games/maze", `${FIXTURES}/flat-maze`];
const [CASTLE, INVADERS] = [`${FIXTURES}/grid-castle`, `${FIXTURES}/plain-invaders`];

/** A part of the line's name, the game, and the edit. */
// prettier-ignore
const FAULTS: Record<string, [string, string, ...Edit][]> = {
  maze: [
    ["1a Game title", FLAT, "main.ts", '"Flatland"', '""'],
    ["1b Main menu options", FLAT, "main.ts", '"Quit Game"', '""'],
    ["1e", FLAT, "main.ts", 'else mode = "off"', "else if (choice > 1) mode = 'off'"],
    ["A centred grid", FLAT, "main.ts", "LEFT = 380", "LEFT = 630"],
    ["A centred grid", FLAT, "main.ts", "CELL = 23", "CELL = 14"],
    ["Doors and the exit", MAZE, "board.ts", "return Sprite.Exit", "return Sprite.Door"],
    ["2a Keys", MAZE, "board.ts", /put\(Sprite\.Key,.*/, "{}"],
    ["The player and the start", FLAT, "main.ts", ", S: 0xb0d0ff", ""],
    ["Actions Remaining", FLAT, "main.ts", "ACTIONS REMAINING = ${actions}", ""],
    ["Game Won", FLAT, "main.ts", "0x008000, { scale: 4", "0x008000, { scale: 1"],
    ["no action is left", FLAT, "main.ts", "512, 330, 0x800000", "150, 0, 0x800000"],
    ["A filled box", MAZE, "draw.ts", /screen\.strokeRect.*/g, ""],
    ["Game menu options", FLAT, "main.ts", '"Restart Game"', '""'],
    ["menu is erased", FLAT, "main.ts", "press(button);\n  draw();", 'press(button); if (button !== "Start" || mode !== "game") draw();'],
    ["into a wall", FLAT, "main.ts", "includes(ahead)) return;", "includes(ahead)) return void actions--;"],
    ["or without A", FLAT, "main.ts", "includes(ahead)) return;", "includes(ahead)) return open();"],
    ["All buttons", FLAT, "main.ts", /pad\.held\(each\)\);\n.*/, "pad.pressed(each)); const isFresh = true;"],
    ["stays put", FLAT, "main.ts", '  if (mode !== "game") {', 'if (mode === "menu" && button === "Right") move(STEPS.Right);\nif (mode !== "game") {'],
    ["leaves a lost game", FLAT, "main.ts", 'actions === 0) show("title");', 'actions === 0) { if (button === "A") show("title"); }'],
    ["Restart Game", FLAT, "main.ts", "  keys = 0;\n  won", "  won"],
  ],
  castle: [
    ["a.iii", CASTLE, "main.ts", 'pad.pressed("Up") || ', ""],
    ["a.v", CASTLE, "main.ts", 'else mode = "off"', "else if (choice > 1) mode = 'off'"],
    ["starts at 0", CASTLE, "main.ts", /3,\s+\[\.\.\.COIN/, "2, [...COIN"],
    ["b.viii", CASTLE, "main.ts", "0x800000, { scale: 5", "0x800000, { scale: 1"],
    ["c.i ", CASTLE, "main.ts", /screen\.strokeRect.*/, ""],
    ["c.iii", CASTLE, "main.ts", "  } else if (mode !== \"off\") drawGame();", '} else if (mode !== "off") drawGame();\nif (mode === "menu") coins.push(-1);\nif (coins.includes(-1)) screen.fillRect(362, 314, 300, 3, 0);'],
    ["Left moves", CASTLE, "main.ts", '"Left"', '"L"'],
    ["Up makes", CASTLE, "main.ts", 'pad.held("Up")', 'pad.held("B")'],
    ["stays put", CASTLE, "main.ts", "function update(): void {", 'function update(): void { if (mode === "menu" && pad.pressed("Right")) x++;'],
    ["d.iv", CASTLE, "main.ts", "pad.anyPressed()", 'pad.pressed("A")'],
    ["e.ii", CASTLE, "main.ts", "(choice === 0) restart()", '(choice === 0) mode === "menu" ? (mode = "game") : restart()'],
    ["e.iv", CASTLE, "main.ts", '"Start") && mode', '"Select") && mode'],
    ["?d.ii ", CASTLE, "main.ts", "30 * 60", "10 * 60"],
    ["?d.v", CASTLE, "main.ts", /Math\.random\(\)/g, "0.5"],
  ],
  invaders: [
    ["Level 0", INVADERS, "main.ts", "LEVEL: ${level}", "LEVEL: ${level + 1}"],
    ["21 by 15", INVADERS, "main.ts", "[21, 15]", "[21, 16]"],
    ["35 invaders", INVADERS, "main.ts", "index < 35", "index < 34"],
    ["set off either way", INVADERS, "main.ts", "0, Math.random() < 0.5 ? -1 : 1]", "0, 1]"],
    ["twice a second", INVADERS, "main.ts", "ticks % 5 === 0", "ticks % 3 === 0"],
    ["left and right", INVADERS, "main.ts", "move = -1", "move = 0"],
    ["no faster", INVADERS, "main.ts", "move = 1;", "{ ship++; show(); }"],
    ["destroys one", INVADERS, "main.ts", "else if (target) remove(target);", 'else if (target) remove(target, ...all("OMW").slice(0, target.sign === "s" ? 0 : 1));'],
    ["scores on", INVADERS, "main.ts", "score += 40", "score += 0"],
    ["weakens", INVADERS, "main.ts", 'target.sign = "s"', "remove(target)"],
    ["mothership is faster", INVADERS, "main.ts", "mothership.x += mothershipHeading", "mothership.x += ticks % 10 ? 0 : mothershipHeading"],
    ["puts one out", INVADERS, "main.ts", "lives - 1,", "lives - 2,"],
    ["100 points", "games/invaders", "rules/game.ts", "PENALTY = 100", "PENALTY = 50"],
    ["RGB", INVADERS, "main.ts", "[false, 2]", "[false, 0]"],
    ["pauses", INVADERS, "main.ts", '(mode === "playing") tick()', '(mode === "playing" || mode === "paused") tick()'],
    ["two minutes", INVADERS, "main.ts", "ticks === 1200", "ticks === 600"],
  ],
};

const [only, part = ""] = process.argv.slice(2);
for (const [name, faults] of Object.entries(FAULTS).filter(([each]) => each === (only ?? each))) {
  const rubric = loadRubric(name, "raspi2b");
  for (const [mark, game, ...edit] of faults.filter(([each]) => new RegExp(part).test(each))) {
    const line = rubric.lines.find((each) => each.name.includes(mark.replace("?", "")))!;
    const { lost, open, results } = await markImage(rubric, await buildCopy(rubric, game, [edit]), [line]);
    const isRight = (mark.startsWith("?") ? open : lost).length > 0;
    console.log(`${isRight ? "" : "WRONG "}${name}: ${line.name}\n    ${results[0].note?.split("\n")[0]}`);
    if (!isRight) process.exitCode = 1;
  }
}
