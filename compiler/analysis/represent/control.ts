// Branches that give values, and the checks that end in a panic.
import { constantType, join, NOTHING } from "../flow/types.ts";
import type { Block, LirFunction, Node } from "../../optimise/lir/lir.ts";
import { Code, runtimeSite, type Program } from "./context.ts";
import { convert } from "./convert.ts";
import { fromTagged, NO_VALUE, type Rep, unit, type Value, valueTypeOf } from "./reps.ts";

/** Gathers paths that each end with a value, and joins them in the narrowest form that holds them all. */
export class Merge {
  private readonly paths: { readonly block: Block; readonly value: Value; readonly isCold: boolean }[] = [];

  constructor(private readonly code: Code) {}

  /** Runs `path` from `start`, unless control cannot get there. */
  from(start: Block | undefined, path: () => Value): void {
    if (!start) return;
    this.code.block = start;
    const value = path();
    const { block } = this.code;
    if (block) this.paths.push({ block, value, isCold: start.cold });
    this.code.block = undefined;
  }

  finish(forced?: Rep): Value {
    const { code, paths } = this;
    if (paths.length <= 1) {
      code.block = paths.at(0)?.block;
      return paths.at(0)?.value ?? NO_VALUE;
    }
    const type = paths.reduce((all, path) => join(all, path.value.type), NOTHING);
    const stored = code.program.repOf(type);
    const isUsual = paths.some(({ value, isCold }) => value.rep === stored && !isCold);
    const rep = forced ?? (isUsual ? stored : fromTagged(stored));
    const end = code.newBlock();
    const args = paths.flatMap(({ block, value }) => {
      code.block = block;
      const node = rep === "unit" ? [] : convert(code, value, rep);
      code.jump(end);
      return node;
    });
    code.block = end;
    if (rep === "unit") return unit(type);
    const node = code.emit({ op: "phi" }, valueTypeOf(rep));
    node.args = args;
    return { type, rep, node };
  }
}

/** `rare` names the answer that is. */
export function when(code: Code, condition: Node, yes: () => Value, no: () => Value, rare?: boolean): Value {
  const merge = new Merge(code);
  const [whenTrue, whenFalse] = code.fork(condition, rare);
  merge.from(whenTrue, yes);
  merge.from(whenFalse, no);
  return merge.finish();
}

/** Goes to the case that `table[index]` names, or to the last if the index is past the table. */
export function switchOn(
  code: Code,
  index: Node,
  table: readonly number[],
  cases: readonly (() => Value)[],
): Value {
  if (!code.block || cases.length === 1) return code.block ? cases[0]() : NO_VALUE;
  const merge = new Merge(code);
  const targets = cases.map(() => code.newBlock());
  code.end({ op: "switch", table }, [index], [...targets]);
  cases.forEach((path, position) => merge.from(targets[position], path));
  return merge.finish();
}

function failureFor(program: Program, message: string): LirFunction {
  const known = program.failures.get(message);
  if (known) return known;
  const fn = program.addFunction({
    name: "fail",
    site: runtimeSite("fail"),
    parameters: [],
    result: undefined,
  });
  const code = new Code(program, fn);
  fn.blocks[0].cold = true;
  code.emit(
    { op: "call", callee: program.signatureOf(program.flow.helpers.panic).fn },
    undefined,
    convert(code, unit(constantType(message)), "tagged"),
  );
  program.failures.set(message, fn);
  return fn;
}

export function check(code: Code, condition: Node, message: string): void {
  if (code.block)
    code.emit({ op: "check", failure: failureFor(code.program, message) }, undefined, condition);
}

export function fail(code: Code, message: string): Value {
  if (!code.block) return NO_VALUE;
  code.emit({ op: "call", callee: failureFor(code.program, message) }, undefined);
  code.end({ op: "unreachable" });
  return NO_VALUE;
}

/** Ends a path that flow has shown cannot be taken, unless the runtime's unchecked code has a fault. */
export const impossible = (code: Code): Value => fail(code, "a value is not what its type says");
