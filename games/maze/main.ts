// Lantern Maze: collect keys, open doors, and unlock the exit before your actions run out.
import { onFrame, pad, type PadButton } from "drupe";
import { draw } from "./draw.ts";
import { parseMap } from "./map.ts";
import mapText from "./map.txt";
import { Session } from "./session.ts";

/** Of buttons that go down together, the first in this list counts. */
const BUTTONS: PadButton[] = ["Start", "A", "Up", "Down", "Left", "Right", "B", "X", "Y", "L", "R", "Select"];

const session = new Session(parseMap(mapText));
let allReleased = true;

draw(session.view);

const stop = onFrame(() => {
  // A press counts only if every button was up before it.
  const button = BUTTONS.find((candidate) => pad.held(candidate));
  if (button !== undefined && allReleased && session.press(button)) draw(session.view);
  allReleased = button === undefined;

  // With no callback left, the program ends.
  if (session.view.kind === "quit") stop();
});
