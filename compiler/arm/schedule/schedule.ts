// List scheduling: orders instructions so that others run while a load or a floating-point result is on its way.
//
// It comes after register allocation and every other change to the code, so it sees spills and conditional
// instructions, and never adds an instruction. A value that would have to wait for its register takes a free one.
// Instructions pass the checks and the branches along a trace, but past a branch that may well be taken, only
// to fill a stall.
import { type CodeBlock, type Line, amended, isRealCall, resultCount } from "../finish/code.ts";
import { type Cpu, type Operand, type Register, core } from "../isa/index.ts";
import { D0, allocationOrders, numberOf, registerOf } from "../registers.ts";
import { mapRegisters } from "../select/machine.ts";
import { analyseEffects } from "./effects.ts";
import { type Graph, type Life, type Node, WINDOW, buildGraph } from "./graph.ts";
import { type Step, dominates, findTraces } from "./traces.ts";

/** An instruction that is begun in vain must not keep the code after the branch waiting for its unit. */
const LONGEST_GAMBLE = 16;
const LINES_FOR_A_CALL = 10;

type Orders = ReturnType<typeof allocationOrders>;

/** With the registers that its values have now. */
function renamed({ line, uses, starts }: Node): Line {
  const isMoved = ({ given, register }: Life): boolean => register !== given;
  if (!uses.some(isMoved) && !starts.some(isMoved)) return line!;
  const results = resultCount(line!);
  const rename = (operand: Operand, index: number): Operand =>
    mapRegisters(operand, (old: Register) => {
      const { register } = (index < results ? starts.concat(uses) : uses).find(
        ({ given }) => given === numberOf(old),
      )!;
      return old.kind === "core"
        ? core(register)
        : registerOf(register, old.kind === "single" ? "f32" : "f64");
    });
  return amended(line!, { operands: line!.operands.map(rename) });
}

/** What is left can always be scheduled in its first order, so the oldest node never has to wait for a register. */
class Scheduler {
  private now = 0;
  /** The oldest nodes that are not yet scheduled. */
  private readonly window: Node[] = [];
  /** The lines of each block so far. */
  private readonly blocks: Line[][] = [[]];

  constructor(
    private readonly graph: Graph,
    private readonly trace: readonly Step[],
    private readonly orders: Orders,
  ) {}

  /** The next life that a register is needed for, other than one that `node` would end. */
  private nextIn(register: number, node: Node): Life | undefined {
    const lives = this.graph.lives[register];
    while (lives[0]?.pending === 0) lives.shift();
    return lives.at(lives[0]?.pending === 1 && node.uses.includes(lives[0]) ? 1 : 0);
  }

  /** A register that the life could have if it began now: its own, or one that nothing needs until it ends. */
  private registerFor(life: Life, node: Node): number | undefined {
    if (this.nextIn(life.register, node) === life) return life.register;
    if (life.isFixed || node.starts.length > 1) return undefined;
    const { orders, graph } = this;
    return orders[life.register < D0 ? "i32" : life.isSingle ? "f32" : "f64"].find((register) => {
      const next = graph.lives[register].find(({ pending }) => pending > 0);
      return next === undefined || ((next.first?.position ?? -1) > life.last.position && !next.isBegun);
    });
  }

  private canStart(node: Node): boolean {
    const current = this.trace[this.blocks.length - 1];
    if (node.isJoin || !(dominates(current, node.step) || dominates(node.step, current))) return false;
    for (const life of node.starts) if (this.registerFor(life, node) === undefined) return false;
    return true;
  }

  /** Of the nodes that could start soonest, the one with the longest path after it. */
  private choose(): Node {
    const [oldest] = this.window;
    const startOf = (node: Node): number => Math.max(this.now, node.earliest);
    let best = oldest;
    /** Once a branch has been passed: the cycle in which the stall ends. */
    let stallEnd: number | undefined;
    for (const node of this.window) {
      if (node.isBarrier || node.position >= oldest.position + WINDOW) break;
      const start = startOf(node);
      const [issue, latency] = node.timing;
      const isBetter = start < startOf(best) || (start === startOf(best) && node.height > best.height);
      const isAffordable = stallEnd === undefined || (start + issue <= stallEnd && latency <= LONGEST_GAMBLE);
      if (node.pending === 0 && isBetter && isAffordable && this.canStart(node)) best = node;
      if (node.mayLeave) stallEnd ??= startOf(best);
    }
    return best;
  }

  private issue(node: Node): void {
    const { lives } = this.graph;
    for (const life of node.starts) {
      const register = this.registerFor(life, node)!;
      if (register !== life.register) {
        lives[life.register].splice(lives[life.register].indexOf(life), 1);
        lives[register].unshift(life);
        life.register = register;
      }
      life.isBegun = true;
      life.pending--;
    }
    for (const life of node.uses) life.pending--;
    const start = Math.max(this.now, node.earliest);
    for (const { node: next, delay } of node.successors) {
      next.pending--;
      next.earliest = Math.max(next.earliest, start + delay);
    }
    this.now = start + node.timing[0];
    this.window.splice(this.window.indexOf(node), 1);
  }

  /** The lines of each block. */
  run(): Line[][] {
    const { nodes } = this.graph;
    const { blocks } = this;
    for (let done = 0; done < nodes.length; done++) {
      while (this.window.length < Math.min(WINDOW, nodes.length - done))
        this.window.push(nodes[done + this.window.length]);
      const node = this.choose();
      this.issue(node);
      if (node.line) blocks.at(-1)!.push(renamed(node));
      else blocks.push([]);
    }
    return blocks;
  }
}

/** Code that does little but call has few stalls to fill, and there is much of it. */
function isWorthScheduling(trace: readonly Step[]): boolean {
  const lines = trace.flatMap(({ block }) => block.lines);
  return lines.length > 2 + LINES_FOR_A_CALL * lines.filter(isRealCall).length;
}

/** Only arguments travel in the upper half of a double, and a write to either half is taken for one to the whole. */
function sharesDoubles({ lines }: CodeBlock): boolean {
  return lines.some(({ operands }) =>
    operands.some((each) => each.kind === "single" && each.number % 2 === 1),
  );
}

export function schedule(blocks: readonly CodeBlock[], cpu: Cpu): void {
  if (blocks.some(sharesDoubles)) return;
  const traces = findTraces(blocks[0]).filter(isWorthScheduling);
  if (traces.length === 0) return;
  const effects = analyseEffects(blocks[0]);
  const orders = allocationOrders({ cpu }, -1);
  // Arms go first, as a trace that passes them must know which registers they have come to use.
  for (const trace of traces.reverse()) {
    const lines = new Scheduler(buildGraph(trace, effects, cpu), trace, orders).run();
    trace.forEach(({ block }, index) => (block.lines = lines[index]));
  }
}
