// Module-level variables. One that is used before its definition is checked there.
//
// A `var` has a value from the start, which most never show. A read is taken to come before all its assignments, or
// else after one, until the timeline fails to bear that out.
import type { GlobalName } from "../hir/hir.ts";
import type { OperationOf } from "../ssa/ssa.ts";
import type { Analysis } from "./analysis.ts";
import { reject } from "./calls.ts";
import { assign } from "./forwarding.ts";
import type { Global } from "./heap.ts";
import type { Point } from "./instance.ts";
import type { Timeline } from "./timeline.ts";
import { type Type, UNDEFINED } from "./types.ts";

function globalAt(point: Point, name: GlobalName): Global {
  const global = point.analysis.global(name);
  if (global.earlyAccesses.has(point)) reject(point, "ReferenceError");
  return global;
}

export function readGlobal(point: Point, name: GlobalName): Type {
  const global = globalAt(point, name);
  const { initial, views } = global;
  if (!initial) return global.read(point);
  global.watch(point);
  if (!views.has(point)) views.set(point, global.writers.size === 0 ? "initial" : "assigned");
  const view = views.get(point);
  if (view === "assigned") return global.assigned.read(point);
  global.add(initial);
  global.showsInitial = true;
  return view === "initial" ? initial : global.type;
}

export function writeGlobal(
  point: Point,
  operation: OperationOf<"initGlobal" | "setGlobal">,
  value: Type,
): Type {
  const global = globalAt(point, operation.name);
  if (operation.op === "initGlobal") global.definition = point;
  else global.writers.add(point);
  if (operation.op === "initGlobal" && operation.hoisted) {
    global.initial = value;
    global.notify();
  } else {
    global.assigned.add(value);
    assign(point, global, value, global.assigned.type);
  }
  return UNDEFINED;
}

function checkViews({ views, writers }: Global, timeline: Timeline): void {
  const assignedBy = timeline.firstSure(writers);
  const times = [...writers].map((each) => timeline.timeOf(each));
  // What start-up does not lead to, such as an interrupt, may come at any time.
  const firstWrite = times.includes(Infinity) ? 0 : times.reduce((a, b) => Math.min(a, b), Infinity);
  for (const [point, view] of views) {
    const time = timeline.timeOf(point);
    const isBefore = writers.size === 0 || (timeline.isSure(point) && time < firstWrite);
    if (view === "either" || (view === "initial" ? isBefore : time > assignedBy)) continue;
    views.set(point, "either");
    point.wake();
  }
}

function findEarlyAccesses(
  { definition, readers, writers, earlyAccesses }: Global,
  timeline: Timeline,
): void {
  if (definition?.instance.inRuntime) return;
  const defined = timeline.firstSure(definition ? [definition] : []);
  for (const use of [...readers, ...writers]) {
    if (timeline.timeOf(use) > defined || earlyAccesses.has(use)) continue;
    earlyAccesses.add(use);
    if (use.isCaught) use.wake();
  }
}

export function checkGlobals(analysis: Analysis, timeline: Timeline): void {
  for (const global of analysis.globals.values())
    (global.initial ? checkViews : findEarlyAccesses)(global, timeline);
}
