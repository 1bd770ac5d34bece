// Writes a function's nodes as Wasm expressions. A value that is used once, nearby, becomes an operand of its
// user; any other gets a local.
import type { Site } from "../../../linker/object.ts";
import { phisOf } from "../../optimise/lir/blocks.ts";
import type { Block, LirFunction, Node, ValueType, WasmOp } from "../../optimise/lir/lir.ts";
import { hasEffect, type Access } from "../../optimise/lir/nodes.ts";
import type { Expression, ModuleWriter, Result } from "./binaryen.ts";

export interface Output {
  readonly writer: ModuleWriter;
  nameOf(fn: LirFunction): string;
  numberOf(site: Site): number;
}

const MAX_DEPTH = 16;

/** The operations that the AOT step expands in place. */
const ARM_IMPORTS: Partial<Record<Node["op"], string>> = {
  keepAlive: "keep",
  highWord: "high_word",
  lowWord: "low_word",
  fromWords: "from_words",
  multiplyHigh: "multiply_high_u",
  multiplyHighSigned: "multiply_high_s",
  addOverflows: "add_overflows",
  subOverflows: "sub_overflows",
  mulOverflows: "mul_overflows",
};

/** The nodes that can be computed where their only use is, with no effect between. */
function findOperands(fn: LirFunction): { uses: Map<Node, number>; operands: Set<Node> } {
  const uses = new Map<Node, number>();
  const count = (arg: Node): unknown => uses.set(arg, (uses.get(arg) ?? 0) + 1);
  for (const block of fn.blocks) {
    for (const node of block.nodes) node.args.forEach(count);
    block.exit.args.forEach(count);
  }
  const operands = new Set<Node>();
  for (const block of fn.blocks) {
    let effects = 0;
    const wanted = new Map(block.exit.args.map((arg) => [arg, { effects, depth: 0 }]));
    for (const node of block.nodes.toReversed()) {
      if (node.op === "phi" || node.op === "parameter") continue;
      if (hasEffect(node)) effects++;
      const use = wanted.get(node);
      // binaryen may reorder operands. The AOT step pairs loads, and overlaps doubles, best in the order that they have.
      const staysPut = node.op === "load" || node.type === "f64";
      const moves = !staysPut && use?.effects === effects && use.depth < MAX_DEPTH && uses.get(node) === 1;
      if (moves) operands.add(node);
      for (const arg of node.args) wanted.set(arg, { effects, depth: moves ? use.depth + 1 : 0 });
    }
  }
  return { uses, operands };
}

export class ValueWriter {
  readonly localTypes: Result[] = [];
  private readonly locals = new Map<Node, number>();
  private readonly uses: ReadonlyMap<Node, number>;
  private readonly operands: ReadonlySet<Node>;
  private readonly writer: ModuleWriter;
  private lastSite: Site | undefined;

  constructor(
    private readonly fn: LirFunction,
    private readonly output: Output,
  ) {
    this.writer = output.writer;
    ({ uses: this.uses, operands: this.operands } = findOperands(fn));
  }

  private newLocal(type: Result): number {
    return this.fn.parameters.length + this.localTypes.push(type) - 1;
  }

  private localOf(node: Node): number {
    if (node.op === "parameter") return node.index;
    if (!this.locals.has(node)) this.locals.set(node, this.newLocal(node.type));
    return this.locals.get(node)!;
  }

  /** Every call has its site. Other code has one where the line changes. */
  locate(expression: Expression, site: Site, isCall = false): Expression {
    const last = this.lastSite;
    if (isCall || last?.line !== site.line || last.caller !== site.caller || last.file !== site.file) {
      this.writer.locate(expression, this.output.numberOf(site));
      this.lastSite = site;
    }
    return expression;
  }

  use(node: Node): Expression {
    if (node.op === "const") return this.writer.constant(node.type!, node.value);
    return this.operands.has(node) ? this.compute(node) : this.writer.get(this.localOf(node), node.type);
  }

  /** A call to a function that never returns, and the end of that path. */
  failure(callee: LirFunction, site: Site): Expression[] {
    const call = this.locate(this.writer.call(this.output.nameOf(callee), [], callee.result), site, true);
    return [callee.result ? this.writer.drop(call) : call, this.writer.unreachable()];
  }

  /** The opposite of a condition. */
  useNegated(condition: Node): Expression {
    return this.writer.operator("i32.eqz", [this.use(condition)]);
  }

  callImport(
    from: "env" | "arm",
    symbol: string,
    types: Result[],
    operands: Expression[],
    result: Result,
  ): Expression {
    return this.writer.call(this.writer.import(from, symbol, types, result), operands, result);
  }

  private access(node: Access, [address, value]: Expression[]): Expression {
    const { writer } = this;
    const { width, offset } = node;
    if (offset !== 0 && (offset < 0 || node.region.volatile)) {
      address = writer.operator("i32.add", [address, writer.constant("i32", offset)]);
    }
    if (!node.region.volatile) {
      const rest = Math.max(offset, 0);
      return node.op === "load"
        ? writer.load(width, rest, address)
        : writer.store(width, rest, address, value);
    }
    const type: ValueType = width === "f32" || width === "f64" ? width : "i32";
    if (node.op === "load") return this.callImport("arm", `read_${width}`, ["i32"], [address], type);
    return this.callImport(
      "arm",
      `write_${width.replace("s", "u")}`,
      ["i32", type],
      [address, value],
      undefined,
    );
  }

  private operation(node: Node, operands: Expression[]): Expression {
    const types = (): Result[] => node.args.map((arg) => arg.type);
    switch (node.op) {
      case "load":
      case "store":
        return this.access(node, operands);
      case "select":
        return this.writer.select(operands[0], operands[1], operands[2]);
      case "call":
        return this.writer.call(this.output.nameOf(node.callee), operands, node.callee.result);
      case "native":
        return this.callImport("env", node.symbol, types(), operands, node.type);
    }
    const symbol = ARM_IMPORTS[node.op];
    if (symbol) return this.callImport("arm", symbol, types(), operands, node.type);
    if (!node.op.includes(".")) throw new Error(`${node.op} in ${this.fn.name} has not been expanded`);
    return this.writer.operator(node.op as WasmOp, operands);
  }

  private compute(node: Node): Expression {
    const operands = node.args.map((arg) => this.use(arg));
    return this.locate(this.operation(node, operands), node.site, node.op === "call" || node.op === "native");
  }

  /** Everything but the exit. */
  statementsOf(block: Block): Expression[] {
    const { writer } = this;
    const statements: Expression[] = [];
    this.lastSite = undefined;
    if (block.cold && block.predecessors.some((from) => !from.cold)) {
      statements.push(this.callImport("arm", "cold", [], [], undefined));
    }
    for (const node of block.nodes) {
      if (node.op === "phi" || node.op === "parameter" || node.op === "const" || this.operands.has(node))
        continue;
      if (node.op === "check") {
        statements.push(writer.when(this.useNegated(node.args[0]), this.failure(node.failure, node.site)));
      } else if (this.uses.has(node)) statements.push(writer.set(this.localOf(node), this.compute(node)));
      else statements.push(node.type ? writer.drop(this.compute(node)) : this.compute(node));
    }
    return statements;
  }

  /** Gives the phis of `to` their values, all at once. */
  copiesOn(from: Block, to: Block): Expression[] {
    const phis = phisOf(to);
    const position = phis.length > 0 ? to.predecessors.indexOf(from) : -1;
    const written = new Set<Node>();
    const saves: Expression[] = [];
    const copies: Expression[] = [];
    for (const phi of phis) {
      const source = phi.args[position];
      if (source === phi) continue;
      let value = this.use(source);
      if (written.has(source)) {
        const spare = this.newLocal(source.type);
        saves.push(this.writer.set(spare, value));
        value = this.writer.get(spare, source.type);
      }
      copies.push(this.writer.set(this.localOf(phi), value));
      written.add(phi);
    }
    return saves.concat(copies);
  }
}
