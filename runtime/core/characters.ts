// The strings of one Latin-1 character, which are made once and lie outside the collected heap.
import { layout, store32, stringAt } from "./intrinsics.ts";

export const CHARACTER_COUNT = 256;
const CHARACTER_SIZE = 32;

let table = 0;

/** Makes the table at an address, and gives the address past it. */
export function initialiseCharacters(start: number): number {
  table = start;
  for (let code = 0; code < CHARACTER_COUNT; code++) {
    const block = (start + code * CHARACTER_SIZE) | 0;
    store32(block, layout("tagString"));
    store32(block + layout("stringLength"), 1);
    store32(block + layout("stringUnits"), block + layout("stringSize"));
    store32(block + layout("stringExtra"), 0);
    store32(block + layout("stringSize"), code);
  }
  return (start + CHARACTER_COUNT * CHARACTER_SIZE) | 0;
}

export function commonCharacter(code: number): string {
  return stringAt((table + (code << 5)) | 0);
}
