// Module-level variables.
import type { Global } from "../flow/heap.ts";
import { referenceError } from "../hir/hir.ts";
import type { Code, Here, Place } from "./context.ts";
import { convert, withRange } from "./convert.ts";
import { insist } from "./failures.ts";
import { shiftOf, unit, valueTypeOf, VOID, widthOf, type Rep, type Value } from "./reps.ts";

export function placeOf({ program }: Code, global: Global, rep: Rep): Place {
  return program.place(
    global,
    rep === "tagged" ? "globals" : "scalars",
    1 << shiftOf(rep),
    program.regions.global(global),
  );
}

const readyFlag = ({ program }: Code, global: Global): Place =>
  program.place(`${global.name} is ready`, "scalars", 4);

function checkReady(here: Here, global: Global): void {
  const { code, point } = here;
  if (!global.earlyAccesses.has(point)) return;
  const { item, region } = readyFlag(code, global);
  const name = global.name.slice(global.name.lastIndexOf(":") + 1);
  insist(
    here,
    code.load("i32", region, code.addressOf(item), 0),
    referenceError(`Cannot access '${name}' before initialization`),
  );
}

export function readGlobal(here: Here, global: Global): Value {
  const { code } = here;
  const { type } = global;
  const rep = code.program.globalRep(global);
  checkReady(here, global);
  if (rep === "unit") return unit(type);
  const { item, region } = placeOf(code, global, rep);
  return {
    type,
    rep,
    node: withRange(code.load(valueTypeOf(rep), region, code.addressOf(item), 0, widthOf(rep)), rep, type),
  };
}

export function writeGlobal(here: Here, global: Global, value: Value, defines: boolean): Value {
  const { code } = here;
  const isSeen = global.readers.size > 0 && (!defines || !global.initial || global.showsInitial);
  const rep = isSeen ? code.program.globalRep(global) : "unit";
  if (!defines) checkReady(here, global);
  if (rep !== "unit") {
    const { item, region } = placeOf(code, global, rep);
    const node = convert(code, value, rep);
    if (!defines || value.rep !== "unit" || !code.program.data.preset(item, 0, node))
      code.store(region, code.addressOf(item), 0, node, widthOf(rep));
  }
  if (defines && global.earlyAccesses.size > 0) {
    const { item, region } = readyFlag(code, global);
    code.store(region, code.addressOf(item), 0, code.constant(1));
  }
  return VOID;
}
