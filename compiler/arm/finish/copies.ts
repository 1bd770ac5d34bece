// Follows which registers and stack slots hold the same value, to drop the moves and reloads that change nothing.
// They come from around calls, from the joins between a variable's pieces, and from copied blocks.
import { type Operand, SP, core } from "../isa/index.ts";
import { numberOf } from "../registers.ts";
import { type CodeBlock, type Line, amended, isRealCall, mentioned, written } from "./code.ts";

/** A register as the allocator numbers them, or a name for a stack slot or a constant. */
type Place = number | string;
/** Places that hold the same value have the same token. */
type Contents = Map<Place, object>;

const MAX_PLACES = 64;

function placeOf(operand: Operand | undefined): Place | undefined {
  if (operand?.kind === "core" || operand?.kind === "double") return numberOf(operand);
  if (operand?.kind === "immediate") return `#${operand.value}`;
  if (operand?.kind !== "memory") return undefined;
  return operand.base === SP && operand.offset.kind === "immediate"
    ? `sp ${placeOf(operand.offset)}`
    : undefined;
}

function copyIn({ mnemonic, operands, setsFlags }: Line): [to: Place, from: Place] | undefined {
  if (setsFlags || !["mov", "vmov.f64", "ldr", "str"].includes(mnemonic)) return undefined;
  if (mnemonic === "vmov.f64" && operands[1].kind === "immediate") return undefined;
  const [to, from] = (mnemonic === "str" ? operands.toReversed() : operands).map(placeOf);
  return to === undefined || from === undefined ? undefined : [to, from];
}

/** Gives what is left of a line, and notes what it does. */
function follow(each: Line, contents: Contents): Line[] {
  const copy = copyIn(each);
  if (copy && contents.has(copy[0]) && contents.get(copy[0]) === contents.get(copy[1])) return [];
  if (copy && each.condition === "al" && contents.size < MAX_PLACES) {
    const [to, from] = copy;
    const value = contents.get(from) ?? {};
    const holder = [...contents.keys()].find(
      (place) => typeof place === "number" && contents.get(place) === value,
    );
    contents.set(from, value).set(to, value);
    const isReload = each.mnemonic === "ldr" && typeof holder === "number";
    return [isReload ? amended(each, { mnemonic: "mov", operands: [each.operands[0], core(holder)] }) : each];
  }
  if (contents.size === 0) return [each];
  const changed = written(each);
  const movesStack = changed.includes(SP) || /push|pop/.test(each.mnemonic);
  const storesToStack = /^v?st/.test(each.mnemonic) && mentioned(each).includes(SP);
  if (isRealCall(each)) contents.clear();
  for (const register of changed) contents.delete(register);
  if (movesStack || storesToStack)
    for (const place of contents.keys()) if (typeof place === "string") contents.delete(place);
  return [each];
}

export function dropNeedlessCopies(blocks: readonly CodeBlock[]): void {
  const onEntry = new Map<CodeBlock, Contents>();
  for (const block of blocks.filter(({ cold }) => !cold)) {
    const contents: Contents = onEntry.get(block) ?? new Map();
    block.lines = block.lines.flatMap((each) => follow(each, contents));
    for (const next of block.successors)
      if (next.entries === 1 && !next.cold) onEntry.set(next, new Map(contents));
  }
}
