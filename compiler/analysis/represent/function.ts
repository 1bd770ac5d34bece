// Translates one instance: its blocks, its phis and its exits.
import type { Site } from "../../../linker/object.ts";
import type { Instance } from "../flow/instance.ts";
import { falsyPart, truthyPart } from "../flow/tests.ts";
import { isNothing, isNumeric } from "../flow/types.ts";
import type { Block } from "../../optimise/lir/lir.ts";
import { mayBeMissing, standsForNaN } from "../flow/operators.ts";
import { originOf, type SsaBlock, type Step, type StepOperation } from "../ssa/ssa.ts";
import { wordRep } from "./arithmetic.ts";
import { callHook, throwValue } from "./calls.ts";
import { Code, type Here, type Program, type Signature } from "./context.ts";
import { impossible } from "./control.ts";
import { convert, narrowed, withRange } from "./convert.ts";
import { findDemands, type Demand } from "./demand.ts";
import { reject } from "./failures.ts";
import { inRegister, NO_VALUE, type Rep, unit, type Value, valueTypeOf } from "./reps.ts";
import { translateStep } from "./steps.ts";
import { isTruthy } from "./tests.ts";

const WITHOUT_CODE = new Set<StepOperation["op"]>(["phi", "parameter", "unset", "publish", "answer"]);

export class FunctionTranslator {
  private readonly code: Code;
  private readonly demands: readonly Demand[];
  private readonly values: Value[];
  /** Where the code of each block that control reaches goes. */
  private readonly starts = new Map<SsaBlock, Block>();

  constructor(
    program: Program,
    private readonly instance: Instance,
    private readonly signature: Signature,
  ) {
    this.code = new Code(program, signature.fn);
    this.demands = findDemands(instance, program.signs);
    this.values = instance.fn.steps.map(() => NO_VALUE);
  }

  get site(): Site {
    return this.code.site;
  }

  translate(): void {
    const { code, instance } = this;
    this.receiveParameters();
    this.starts.set(instance.fn.blocks[0], code.fn.blocks[0]);
    for (const block of instance.fn.blocks) {
      code.block = this.starts.get(block);
      for (const step of block.steps) {
        if (!code.block) break;
        const { op } = step.operation;
        if (WITHOUT_CODE.has(op)) continue;
        if (step.line !== code.site.line || step.column !== code.site.column)
          code.site = code.program.siteOf(step, code.fn);
        this.translateAt(step);
      }
    }
    // An array that has been pushed to keeps room for many more, and a large program has millions of these.
    for (const block of code.fn.blocks)
      [block.nodes, block.predecessors] = [block.nodes.slice(), block.predecessors.slice()];
  }

  private receiveParameters(): void {
    const { code, instance, signature } = this;
    let index = 0;
    instance.fn.parameters.forEach((step, register) => {
      const rep = signature.parameters[register];
      const { type } = instance.parameters[register];
      const node =
        rep === "unit"
          ? undefined
          : withRange(code.emit({ op: "parameter", index: index++ }, valueTypeOf(rep)), rep, type);
      if (step) this.values[step.index] = { type, rep, node };
    });
  }

  private translateAt(step: Step): void {
    const { code, instance } = this;
    const args = step.args.map((arg) => this.values[arg.index]);
    if (!instance.reaches(step) || args.some((arg) => isNothing(arg.type))) return void impossible(code);
    const toHandler = (): void => this.follow(step.block.guard!, step.block.guard!.successors[1]);
    const here: Here = { code, point: instance.pointAt(step), toHandler };
    if (step === step.block.steps.at(-1)) return this.leave(here, args[0]);

    const type = instance.types[step.index];
    const value = translateStep(here, { type, demand: this.demands[step.index] }, args);
    if (isNothing(type) || isNothing(value.type)) impossible(code);
    else
      this.values[step.index] =
        standsForNaN(step) && step === originOf(step) && mayBeMissing(value.type)
          ? value
          : narrowed(code, value, type);
  }

  private leave(here: Here, value: Value): void {
    const { code, signature } = this;
    const { operation, block } = here.point.step;
    switch (operation.op) {
      case "return":
        return code.end(
          { op: "return" },
          signature.result === "unit" ? [] : [convert(code, value, signature.result)],
        );
      case "fail":
        return void reject(here, operation);
      case "throw":
        if (!operation.again) callHook(here, "noteThrow");
        return throwValue(here, value);
      case "branch": {
        const possible = [truthyPart(value.type), falsyPart(value.type)].map((part) => !isNothing(part));
        if (possible.includes(false)) return this.follow(block, block.successors[possible.indexOf(true)]);
        for (const [position, start] of code
          .fork(convert(code, isTruthy(code, value), "boolean"))
          .entries()) {
          code.block = start;
          this.follow(block, block.successors[position]);
        }
        return;
      }
      default:
        return this.follow(block, block.successors[0]);
    }
  }

  private phiRep(phi: Step): Rep {
    if ("isTypeOnly" in phi.operation) return "unit";
    const type = this.instance.types[phi.index];
    const rep = inRegister(this.code.program.repOf(type), type);
    const isNumber = isNumeric(type) && rep !== "unit" && rep !== "tagged";
    return (isNumber ? wordRep({ type, demand: this.demands[phi.index] }) : undefined) ?? rep;
  }

  private open(block: SsaBlock, phis: readonly Step[]): Block {
    const { code } = this;
    const [current, start] = [code.block, code.newBlock()];
    code.block = start;
    for (const phi of phis) {
      const [type, rep] = [this.instance.types[phi.index], this.phiRep(phi)];
      // On a path that has not set it, it holds 0, which may be outside its range.
      const node = rep === "unit" ? undefined : code.emit({ op: "phi" }, valueTypeOf(rep));
      const isAlwaysSet = phi.args.every((arg) => arg.operation.op !== "unset");
      this.values[phi.index] = node
        ? { type, rep, node: isAlwaysSet ? withRange(node, rep, type) : node }
        : unit(type);
    }
    code.block = current;
    this.starts.set(block, start);
    return start;
  }

  private follow(from: SsaBlock, to: SsaBlock | undefined): void {
    const { code } = this;
    if (!code.block) return;
    if (!to || !this.instance.takes(from, to)) return void impossible(code);
    const exit = from.steps[from.steps.length - 1].operation.op;
    const isHandler = exit === "guard" && to === from.successors[1];
    if (to.predecessors.length === 1 && !isHandler) {
      this.starts.set(to, code.block);
      code.block = undefined;
      return;
    }
    const phis = to.steps.slice(
      0,
      to.steps.findIndex((step) => step.operation.op !== "phi"),
    );
    const start = this.starts.get(to) ?? this.open(to, phis);
    const position = phis.length > 0 ? to.predecessors.indexOf(from) : -1;
    for (const phi of phis) {
      const { rep, node } = this.values[phi.index];
      node?.args.push(convert(code, this.values[phi.args[position].index], rep));
    }
    code.jump(start);
  }
}
