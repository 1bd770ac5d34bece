// `make soak`: plays each game for 100,000 frames of seeded random input, on raspi0 and on raspi2b. There must be
// no panic, a level heap, and the same last frame on both. Arguments, if any, are the frames and the games.
import { PAD_BUTTONS } from "../../qemu/devices/pad.ts";
import { hasText, readWiring, VirtualBoard, type BoardName } from "../../qemu/index.ts";
import { seededRandom } from "../../qemu/scenario/play.ts";
import { printTable } from "../bench/measure.ts";
import { buildGameAfter, folderOf, GAMES } from "../games/project.ts";

interface Player {
  readonly buttons: readonly string[];
  readonly keys?: string;
  readonly knob?: string;
  /** While the screen shows `text`, these buttons would lead to quitting, so another is pressed. */
  readonly avoid?: { readonly text: string; readonly buttons: readonly string[]; readonly instead: string };
}

const PAD_PLAYER: Player = {
  buttons: [...PAD_BUTTONS, "Right", "Right"],
  avoid: { text: "Quit Game", buttons: ["Up", "Down"], instead: "A" },
};
const PLAYERS: Record<string, Player> = {
  ledges: {
    buttons: ["up", "down", "left", "right", "up", "left", "right", "centre", "sw2", "sw3"],
    knob: "speed",
    avoid: { text: "Game Over", buttons: ["sw2"], instead: "sw3" },
  },
  invaders: { buttons: ["pause"], keys: "aaddd    wy\r" },
};

const [frames = 100_000] = process.argv.slice(2, 3).map(Number);
const games = process.argv.length > 3 ? process.argv.slice(3) : GAMES;
const HEAP_READINGS = 50;
/** In bytes, and not a share, as most of the heap is pictures. A leak of two bytes a frame is more. */
const HEAP_SLACK = 64 << 10;
/** Written in a terminal's title code, which leaves a game's screen alone. */
// eslint-disable-next-line no-control-regex
const READING = /\x1b\]0;(\d+)\x07/g;

/** Reports the bytes that are in use now and then. */
const WATCH_HEAP = `
  import { collectGarbage } from "drupe:core/heap.ts";
  import { writeText } from "drupe:drivers/uart.ts";
  import { beforeEachFrame, frameNumber } from "drupe:events/frame-clock.ts";
  beforeEachFrame(() => {
    if (frameNumber() % ${Math.ceil(frames / HEAP_READINGS)} === 1) writeText("\\x1b]0;" + collectGarbage() + "\\x07");
  });`;

/**
 * A picture keeps its mirror image and its table of runs from when it is first drawn. Castle has a set for each step of
 * its fade, and random play meets some only late, which would look like a leak. So all are drawn beforehand.
 */
const WARM_UPS: Record<string, string> = {
  castle: `
    import { Canvas } from "drupe";
    import { artAt } from "game:art.ts";
    for (let percent = 0; percent <= 100; percent++) {
      const { sprites, tileSets, cloud } = artAt(percent / 100);
      const canvas = new Canvas(1, 1);
      for (const image of [...sprites, ...tileSets.flat(), cloud]) canvas.drawImage(image, 0, 0);
      for (const image of sprites) canvas.drawImage(image, 0, 0, { flipX: true });
    }`,
};

async function soak(game: string, image: Uint8Array, name: BoardName) {
  const { buttons, keys, knob, avoid } = PLAYERS[game] ?? PAD_PLAYER;
  const random = seededRandom(1);
  const board = await VirtualBoard.start(image, { board: name, wiring: readWiring(folderOf(game)) });
  const run = (count: number) => board.frames(Math.min(count, frames - board.frame));
  try {
    while (board.frame < frames) {
      if (board.halted) throw new Error(`${game} quit at frame ${board.frame} on ${name}`);
      if (knob && random(20) === 0) board.turn(knob, random(101) / 100);
      if (keys && random(50) !== 0) board.type(keys[random(keys.length)]);
      else {
        const button = buttons[random(buttons.length)];
        const wouldQuit = avoid?.buttons.includes(button) && hasText(await board.picture(), avoid.text);
        board.hold(wouldQuit ? avoid!.instead : button, { bounce: random(4) === 0 });
      }
      await run(3 + random(20));
      if (random(3) !== 0) board.release();
      await run(3);
    }
    const heap = [...board.serial.matchAll(READING)].map(([, bytes]) => Number(bytes));
    return { heap, last: `${(await board.picture()).hash()} ${await board.terminal()}` };
  } finally {
    await board.close();
  }
}

const rows = [["", "heap in the first half, KB", "in the second", "last frames", "seconds"]];
for (const game of games) {
  const { image } = await buildGameAfter(game, WATCH_HEAP + (WARM_UPS[game] ?? ""));
  const start = performance.now();
  const [pi0, pi2] = await Promise.all([soak(game, image, "raspi0"), soak(game, image, "raspi2b")]);
  const peaks = (from: number, to?: number) =>
    Math.max(...pi0.heap.slice(from, to), ...pi2.heap.slice(from, to));
  const [early, late] = [peaks(0, HEAP_READINGS / 2), peaks(HEAP_READINGS / 2)];
  const isLevel = late > 0 && late <= early + HEAP_SLACK;
  const isSame = pi0.last === pi2.last;
  const kilobytes = (bytes: number) => (bytes / 1024).toFixed(1);
  const seconds = ((performance.now() - start) / 1000).toFixed(0);
  rows.push([
    game,
    kilobytes(early),
    kilobytes(late) + (isLevel ? "" : " GROWN"),
    isSame ? "same" : "DIFFER",
    seconds,
  ]);
  if (!isLevel || !isSame) process.exitCode = 1;
}
printTable(`${frames} frames of random input, on raspi0 and raspi2b`, rows);
