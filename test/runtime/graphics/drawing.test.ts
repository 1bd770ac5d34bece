import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { build } from "../../../compiler/build.ts";
import { boot } from "../../../qemu/boot.ts";
import { VirtualBoard } from "../../../qemu/index.ts";
import { swapRedAndBlue } from "../../../runtime/graphics/colour.ts";
import { images as modelImages, Model } from "./model.ts";
import { below, drawSomething, restart } from "./programs/scene.ts";

const programPath = (name: string) => fileURLToPath(new URL(`programs/${name}.ts`, import.meta.url));
const imageOf = async (name: string) => (await build(programPath(name), { trusted: true })).image;
const linesOf = (serial: string) => serial.trimEnd().split("\n");

test("every call draws what the model does, in both pixel orders", async () => {
  const expected = [(colour: number) => colour, swapRedAndBlue].flatMap((order) => {
    restart();
    const { images, tiles } = modelImages();
    const model = new Model(83, 47);
    return Array.from({ length: 1000 }, () => {
      drawSomething(model, images, tiles);
      return String(
        model.colours.reduce((sum, colour) => (Math.imul(sum, 31) + order(colour) + 0xff000000) | 0, 0),
      );
    });
  });
  expect(linesOf((await boot(await imageOf("canvas"))).serial)).toEqual(expected);
});

test("the screen keeps what is drawn on either page", async () => {
  restart();
  const { images, tiles } = modelImages();
  const screen = new Model(1024, 768);
  const visible = new Model(1024, 768, screen.colours);
  const read: string[] = [];
  const board = await VirtualBoard.start(await imageOf("screen"), { board: "raspi0" });
  try {
    for (let frame = 0; frame < 60; frame++) {
      for (let calls = below(4); calls > 0; calls--)
        drawSomething(below(5) === 0 ? visible : screen, images, tiles);
      if (below(4) === 0) read.push(String(screen.colours[below(1024) + below(768) * 1024]));
      await board.frames(1);
      const rgb = Buffer.from((await board.picture()).rgb);
      const wrong = screen.colours.findIndex((colour, index) => colour !== rgb.readUIntBE(index * 3, 3));
      expect(wrong, `the first wrong pixel of frame ${frame}`).toBe(-1);
    }
    expect(linesOf(board.serial)).toEqual(read);
  } finally {
    await board.close();
  }
});

test("odd numbers and bad sizes are handled", async () => {
  const expected = readFileSync(programPath("edges"), "utf8").match(/(?<=\/\/ expect: ).*/g);
  expect(linesOf((await boot(await imageOf("edges"))).serial)).toEqual(expected);
});
