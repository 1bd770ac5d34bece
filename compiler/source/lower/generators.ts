// Generators and async functions. The body is lowered like any other, with `yield` or `await` as a return that notes
// where to carry on; `state-machine.ts` then makes it a function of its own: `resume(frame, mode, sent)`.
import ts from "typescript";
import { CALLEE, FIRST_PARAMETER, type Key, Kind, type Reg } from "../../analysis/hir/hir.ts";
import { runtimeKey } from "../../analysis/hir/keys.ts";
import { lowerAsyncDelegation, awaitIfAsyncGenerator } from "./async.ts";
import { positionOf } from "./builder.ts";
import { callHook, type Context, invoke, type Resumptions } from "./context.ts";
import type { Heading } from "./functions.ts";
import { lowerReturn, protect } from "./jumps.ts";
import { CURSOR, repeat } from "./loops.ts";
import { buildStateMachine, slotKey } from "./state-machine.ts";
import { lowerOrUndefined } from "./statements.ts";

export const RESUME_PARAMETERS = 3;
const FRAME = FIRST_PARAMETER;
export const MODE = FIRST_PARAMETER + 1;
export const SENT = FIRST_PARAMETER + 2;

export const Mode = { next: 0, throw: 1, return: 2 } as const;
const State = { start: 0, finished: -1, running: -2 } as const;

const STATE = runtimeKey("$state");
export const VALUE = runtimeKey("$value");
export const AWAITED = runtimeKey("$awaited");
const RESULT = runtimeKey("$result");

const MAKERS = {
  generator: "makeGenerator",
  async: "startAsyncFunction",
  asyncGenerator: "makeAsyncGenerator",
} as const;

function setState(cx: Context, at: ts.Node, state: number): void {
  cx.code.effect(at, { op: "set", object: FRAME, key: STATE, value: cx.code.constant(at, state) });
}

export function isMode(cx: Context, at: ts.Node, mode: Reg, expected: number): Reg {
  return cx.code.emit(at, { op: "same", left: mode, right: cx.code.constant(at, expected) });
}

/** Lowers the body as the `resume` function, and gives the generator or the promise. The parameters are already bound. */
export function lowerResumableBody(
  cx: Context,
  at: ts.Node,
  heading: Heading,
  kind: Resumptions["kind"],
  body: () => void,
): Reg {
  const { code } = cx;
  const [caller, start] = [code.current, code.newLabel()];
  cx.generator = { kind, yields: [{ to: start }], headers: new Set() };
  code.start(start);
  const run = (): void => {
    if (kind === "generator") obeyMode(cx, at);
    body();
    finishGenerator(cx, at, code.constant(at, undefined));
  };
  const abandon = (value: Reg): void => {
    setState(cx, at, State.finished);
    code.exit(at, { op: "throw", value, again: true });
  };
  protect(cx, at, run, abandon, true);

  const entry = code.newLabel();
  code.start(entry);
  const state = code.emit(at, { op: "get", object: FRAME, key: STATE });
  setState(cx, at, State.running);
  const { blocks, saved, initial } = buildStateMachine(code, at, cx.generator, {
    entry,
    parameters: [FRAME, MODE, SENT],
    state,
  });
  const fn = `${heading.id} resume`;
  const { name, traceName = name || "<anonymous>" } = heading;
  const shape = { parameters: RESUME_PARAMETERS, rest: false, generic: true, registers: code.registers };
  cx.functions.set(fn, {
    id: fn,
    name,
    traceName,
    file: cx.module.name,
    ...positionOf(at),
    ...shape,
    blocks,
  });

  code.start(caller);
  const parts = [
    { key: STATE, value: code.constant(at, State.start) },
    { key: VALUE, blank: true } as const,
    ...(kind === "async"
      ? [{ key: RESULT, blank: true } as const]
      : [
          { key: runtimeKey("$maker"), value: CALLEE },
          { key: RESULT, value: code.constant(at, undefined) },
        ]),
    ...(kind === "generator" ? [] : [{ key: AWAITED, value: code.constant(at, undefined) }]),
    ...saved.map((value) =>
      initial.has(value) ? { key: slotKey(value), value } : ({ key: slotKey(value), blank: true } as const),
    ),
  ];
  const frame = code.emit(at, { op: "object", site: code.site(at), parts });
  return callHook(cx, at, MAKERS[kind], frame, code.emit(at, { op: "closure", fn, captures: [] }));
}

export function finishGenerator(cx: Context, at: ts.Node, value: Reg): void {
  cx.code.effect(at, { op: "set", object: FRAME, key: RESULT, value });
  setState(cx, at, State.finished);
  cx.code.exit(at, { op: "return", value: cx.code.constant(at, false) });
}

/** Leaves `value` in the frame under `key`, for whatever resumes it. */
export function suspend(cx: Context, at: ts.Node, key: Key, value: Reg): void {
  const { code } = cx;
  const { yields } = cx.generator!;
  const to = code.newLabel();
  code.effect(at, { op: "set", object: FRAME, key, value });
  setState(cx, at, yields.length);
  yields.push({ from: code.current, to });
  code.exit(at, { op: "return", value: code.constant(at, true) });
  code.start(to);
}

/** Throws or returns if the generator was resumed by `throw` or `return`, and otherwise gives the value passed to `next`. */
function obeyMode(cx: Context, at: ts.Node): Reg {
  const { code } = cx;
  const [sent, carryOn] = [code.move(at, SENT), code.newLabel()];
  code.leaveIf(at, isMode(cx, at, MODE, Mode.next), carryOn);
  code.when(at, isMode(cx, at, MODE, Mode.throw), () => code.exit(at, { op: "throw", value: sent }));
  lowerReturn(cx, at, awaitIfAsyncGenerator(cx, at, sent));
  code.start(carryOn);
  return sent;
}

export function lowerYield(cx: Context, node: ts.YieldExpression): Reg {
  if (cx.enclosures.some((each) => each.kind === "cleanup" && each.isFinally))
    cx.code.effect(node, { op: "intrinsic", name: "showCleanup", args: [] });
  const value = lowerOrUndefined(cx, node, node.expression);
  if (node.asteriskToken)
    return (cx.generator!.kind === "generator" ? lowerDelegation : lowerAsyncDelegation)(cx, node, value);
  suspend(cx, node, VALUE, awaitIfAsyncGenerator(cx, node, value));
  return obeyMode(cx, node);
}

/** `yield* source`: passes on whatever the generator is resumed with, until the source is done. */
function lowerDelegation(cx: Context, at: ts.Node, source: Reg): Reg {
  const { code } = cx;
  const cursor = callHook(cx, at, "openIterator", source);
  const [mode, sent, done] = [code.constant(at, Mode.next), code.constant(at, undefined), code.newLabel()];
  repeat(cx, at, () => {
    code.guard(at, callHook(cx, at, "sendTo", cursor, mode, sent), done);
    suspend(cx, at, VALUE, invoke(cx, at, cursor, CURSOR.current));
    code.move(at, MODE, mode);
    code.move(at, SENT, sent);
  });
  code.start(done);
  const result = callHook(cx, at, "resultOf", cursor);
  code.when(at, isMode(cx, at, mode, Mode.return), () => {
    // The library's own iterators have no `return`, so the value passed to the generator's `return` is used.
    lowerReturn(
      cx,
      at,
      code.choose(
        at,
        code.is(at, result, Kind.Undefined),
        () => sent,
        () => result,
      ),
    );
  });
  return result;
}
