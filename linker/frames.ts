// Works out a function's stack frame at each instruction by following its control flow, so that assembly
// and C need no directives for stack traces and debuggers to pass through them.

import { effectOf, isConditional, type Effect } from "./instructions.ts";
import { FIRST_DOUBLE_REGISTER, LINK_REGISTER, type FrameRow } from "./object.ts";

type Frame = Omit<FrameRow, "offset">;

const ON_ENTRY: Frame = { size: 0, saved: [] };
const UNKNOWN: Frame = { size: undefined, saved: [] };

/** `words` holds the function's instructions, and undefined in place of its data. */
export function inferFrames(words: readonly (number | undefined)[]): FrameRow[] {
  const frames = new Array<Frame | undefined>(words.length).fill(undefined);
  // What follows a call that never returns is another block, whose frame may differ. So a branch to an
  // instruction is believed before the call that precedes it is.
  const afterCall = new Map<number, Frame>();
  const afterComputedJump = new Map<number, Frame>();

  const follow = (start: number, startFrame: Frame): void => {
    const pending = [{ index: start, frame: startFrame }];
    for (const { index, frame } of pending) {
      const word = words[index];
      if (word === undefined || frames[index]) continue;
      frames[index] = frame;
      const effect = effectOf(word);
      if (effect.kind === "branch") pending.push({ index: index + effect.distance / 4, frame });
      if (effect.kind === "computed-jump") afterComputedJump.set(index + 1, frame);
      // A conditional change to the stack belongs to a conditional return, which does not come this way.
      if (isConditional(word)) pending.push({ index: index + 1, frame });
      else if (effect.kind === "call") afterCall.set(index + 1, frame);
      else if (!["branch", "return", "computed-jump"].includes(effect.kind)) {
        pending.push({ index: index + 1, frame: frameAfter(frame, effect) });
      }
    }
  };

  follow(0, ON_ENTRY);
  // Code that nothing else reaches is a case of the latest jump table.
  let atJump = UNKNOWN;
  for (let index = 0; index < words.length; index++) {
    atJump = afterComputedJump.get(index) ?? atJump;
    if (!frames[index]) follow(index, afterCall.get(index) ?? atJump);
  }

  const rows: FrameRow[] = [];
  let previous = ON_ENTRY;
  frames.forEach((frame, index) => {
    if (!frame || frame === previous) return;
    rows.push({ offset: 4 * index, ...frame });
    previous = frame;
  });
  return rows;
}

function frameAfter(frame: Frame, effect: Effect): Frame {
  const isSaved = (register: number): boolean => frame.saved.some((slot) => slot.register === register);
  if (frame.size === undefined || effect.kind === "sets-sp") return UNKNOWN;
  // The return address is lost, as it is in an exception's entry code.
  if (effect.kind === "sets-lr" && !isSaved(LINK_REGISTER)) return UNKNOWN;
  if (effect.kind !== "adjust") return frame;

  const size = frame.size + effect.bytes;
  if (size < 0 || size % 4 !== 0) return UNKNOWN;
  const pushed = effect.stored
    .map((register, i) => ({ register, depth: size - i * (register >= FIRST_DOUBLE_REGISTER ? 8 : 4) }))
    .filter(({ register, depth }) => depth > 0 && !isSaved(register));
  return { size, saved: [...frame.saved.filter(({ depth }) => depth <= size), ...pushed] };
}
