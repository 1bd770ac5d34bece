// All that we use of binaryen, in the low IR's terms.
import { decode } from "@jridgewell/sourcemap-codec";
import binaryen from "binaryen";
import { machineTypeOf } from "../../optimise/lir/nodes.ts";
import { isCopyOf } from "../debug-tables.ts";
import { BINARYEN_PASSES } from "./passes.ts";
import { Runner } from "../../passes/runner.ts";
import type { PassOptions, Trace } from "../../passes/options.ts";
import type { ValueType, WasmOp, Width } from "../../optimise/lir/lir.ts";

export type Expression = binaryen.ExpressionRef;
export type Result = ValueType | undefined;
type Operator = (...operands: Expression[]) => Expression;

const PAGE_SIZE = 0x10000;
const FEATURES = binaryen.Features.MVP | binaryen.Features.NontrappingFPToInt;

/** The package's declarations leave this out. */
const { Block } = binaryen as object as {
  Block: { appendChild(block: Expression, child: Expression): void };
};

const typeOf = (type: Result): binaryen.Type => binaryen[type ? machineTypeOf(type) : "none"];
const tupleOf = (types: readonly Result[]): binaryen.Type => binaryen.createType(types.map(typeOf));

export class ModuleWriter {
  private readonly module = new binaryen.Module();
  private readonly imports = new Set<string>();
  private readonly conversions: Partial<Record<WasmOp, Operator>> = {
    "i32.trunc_sat_f64_s": this.module.i32.trunc_s_sat.f64,
    "i32.trunc_sat_f64_u": this.module.i32.trunc_u_sat.f64,
    "f64.convert_i32_s": this.module.f64.convert_s.i32,
    "f64.convert_i32_u": this.module.f64.convert_u.i32,
    "f64.promote_f32": this.module.f64.promote,
    "f32.demote_f64": this.module.f32.demote,
  };
  private readonly sourceMarks = new Map<string, number>();
  private readonly operators = new Map<WasmOp, Operator>();
  /** The expressions of the function in hand that have a site, each with that site's number. */
  private located: [Expression, number][] = [];

  constructor(data: Uint8Array, dataStart: number) {
    const { module } = this;
    module.setFeatures(FEATURES);
    module.addDebugInfoFileName("sites");
    const pages = Math.ceil((dataStart + data.length) / PAGE_SIZE);
    module.setMemory(pages, -1, "memory", [{ offset: module.i32.const(dataStart), data, passive: false }]);
  }

  constant(type: ValueType, value: number): Expression {
    return this.module[machineTypeOf(type)].const(value);
  }

  operator(op: WasmOp, operands: Expression[]): Expression {
    let operator = this.operators.get(op);
    if (operator === undefined) {
      const family = this.module[op.startsWith("i32") ? "i32" : "f64"] as object as Record<string, Operator>;
      this.operators.set(op, (operator = this.conversions[op] ?? family[op.slice(4)]));
    }
    return operator(...operands);
  }

  select(whenTrue: Expression, whenFalse: Expression, condition: Expression): Expression {
    return this.module.select(condition, whenTrue, whenFalse);
  }

  load(width: Width, offset: number, address: Expression): Expression {
    const { i32, f32, f64 } = this.module;
    const loads = { u8: i32.load8_u, s8: i32.load8_s, u16: i32.load16_u, s16: i32.load16_s };
    const load =
      width === "word" ? i32.load : width === "f64" ? f64.load : width === "f32" ? f32.load : loads[width];
    return load(offset, 0, address);
  }

  store(width: Width, offset: number, address: Expression, value: Expression): Expression {
    const { i32, f32, f64 } = this.module;
    const stores = { u8: i32.store8, s8: i32.store8, u16: i32.store16, s16: i32.store16, word: i32.store };
    const store = width === "f64" ? f64.store : width === "f32" ? f32.store : stores[width];
    return store(offset, 0, address, value);
  }

  get(local: number, type: Result): Expression {
    return this.module.local.get(local, typeOf(type));
  }

  set(local: number, value: Expression): Expression {
    return this.module.local.set(local, value);
  }

  drop(value: Expression): Expression {
    return this.module.drop(value);
  }

  call(name: string, operands: Expression[], result: Result): Expression {
    return this.module.call(name, operands, typeOf(result));
  }

  /** Gives the name to call it by. One symbol may be imported with several signatures. */
  import(from: "env" | "arm", symbol: string, parameters: readonly Result[], result: Result): string {
    const signature = [...parameters, result].map((type) => type && machineTypeOf(type)).join("_");
    const name = from === "arm" ? `arm.${symbol}` : `env.${symbol}.${signature}`;
    if (!this.imports.has(name)) {
      this.imports.add(name);
      this.module.addFunctionImport(name, from, symbol, tupleOf(parameters), typeOf(result));
    }
    return name;
  }

  block(label: string | null, body: Expression[]): Expression {
    if (label === null) return body.length === 1 ? body[0] : this.module.block(null, body, binaryen.none);
    // Given its body at once, binaryen would search all of that for a branch to it, and a switch nests deeply.
    const block = this.module.block(label, [], binaryen.none);
    for (const expression of body) Block.appendChild(block, expression);
    return block;
  }

  loop(label: string, body: Expression[]): Expression {
    return this.module.loop(label, this.block(null, body));
  }

  when(condition: Expression, body: Expression[]): Expression {
    return this.module.if(condition, this.block(null, body));
  }

  branch(label: string, condition?: Expression): Expression {
    return this.module.br(label, condition);
  }

  branchByTable(labels: string[], otherwise: string, index: Expression): Expression {
    return this.module.switch(labels, otherwise, index);
  }

  return(value: Expression | undefined): Expression {
    return this.module.return(value);
  }

  unreachable(): Expression {
    return this.module.unreachable();
  }

  locate(expression: Expression, siteNumber: number): void {
    this.located.push([expression, siteNumber]);
  }

  /**
   * A dropped constant that is the same in two functions only if all their sites are. binaryen compares functions
   * without their sites, and would otherwise merge two that a stack trace must tell apart.
   */
  private sourceMark(): Expression {
    const key = this.located.map(([, site]) => site).join();
    if (!this.sourceMarks.has(key)) this.sourceMarks.set(key, this.sourceMarks.size);
    return this.drop(this.constant("i32", this.sourceMarks.get(key)!));
  }

  /** No path runs off the end of `body`. */
  addFunction(
    name: string,
    parameters: readonly Result[],
    result: Result,
    locals: Result[],
    body: Expression[],
  ): void {
    const whole = this.module.block(null, [this.sourceMark(), ...body], typeOf(result));
    const fn = this.module.addFunction(name, tupleOf(parameters), typeOf(result), locals.map(typeOf), whole);
    // A site travels as a line. The columns differ because a source map leaves out a repeated location.
    this.located.forEach(([expression, site], column) => {
      this.module.setDebugLocation(fn, expression, 0, site + 1, column);
    });
    this.located = [];
  }

  export(name: string, symbol: string): void {
    this.module.addFunctionExport(name, symbol);
  }

  private show({ functionName, show }: Trace): void {
    for (let index = 0; index < this.module.getNumFunctions(); index++) {
      const { name, body } = binaryen.getFunctionInfo(this.module.getFunctionByIndex(index));
      if (body && isCopyOf(name, functionName)) show("binaryen", binaryen.emitText(body).trimEnd());
    }
  }

  finish(options: PassOptions): { binary: Uint8Array; siteAtOffset: Map<number, number> } {
    binaryen.setDebugInfo(true);
    // It repeats `duplicate-function-elimination` until nothing changes only at this level.
    binaryen.setOptimizeLevel(3);
    binaryen.setShrinkLevel(0);
    new Runner<binaryen.Module>({}, options, undefined).run(this.module, BINARYEN_PASSES);
    if (options.trace) this.show(options.trace);
    const { binary, sourceMap } = this.module.emitBinary("sites");
    this.module.dispose();
    const siteAtOffset = new Map<number, number>();
    const { mappings } = JSON.parse(sourceMap!) as { mappings: string };
    for (const [offset, , site] of decode(mappings)[0])
      if (site !== undefined) siteAtOffset.set(offset, site);
    return { binary, siteAtOffset };
  }
}

export function watOf({ binary }: { readonly binary: Uint8Array }): string {
  const module = binaryen.readBinary(binary);
  module.setFeatures(FEATURES);
  const text = module.emitText();
  module.dispose();
  return text;
}
