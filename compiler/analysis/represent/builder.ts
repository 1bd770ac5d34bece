// Appends low IR to a function. Past the end of control, what is appended goes nowhere.
import type { Site } from "../../../linker/object.ts";
import type {
  Block,
  Exit,
  LirFunction,
  Node,
  Operation,
  Region,
  ValueType,
  WasmOp,
  Width,
} from "../../optimise/lir/lir.ts";
import { copyOf } from "../../optimise/lir/nodes.ts";

type Simple = Exclude<
  Operation,
  { value: number } | { index: number } | { region: Region } | { size: number }
>;

const GIVES_DOUBLE = /^f64\.(?!(eq|ne|lt|le|gt|ge)$)/;

export class Builder {
  /** Undefined where control does not reach. */
  block: Block | undefined;
  site: Site;

  constructor(readonly fn: LirFunction) {
    this.site = fn.site;
    this.block = this.newBlock();
  }

  newBlock(cold = false): Block {
    const block: Block = {
      nodes: [],
      exit: { op: "unreachable", args: [], targets: [], site: this.site },
      predecessors: [],
      cold,
    };
    this.fn.blocks.push(block);
    return block;
  }

  emit(operation: Operation | Simple, type: ValueType | undefined, ...args: Node[]): Node {
    const node = copyOf(operation as Node, args, this.site, type);
    this.block?.nodes.push(node);
    return node;
  }

  constant(value: number, type: ValueType = "i32"): Node {
    return { op: "const", value: type === "f64" ? value : value | 0, type, args: [], site: this.site };
  }

  /** A number stands for an i32 constant. */
  op(op: WasmOp, ...args: (Node | number)[]): Node {
    const type = op === "f32.demote_f64" ? "f32" : GIVES_DOUBLE.test(op) ? "f64" : "i32";
    return this.emit(
      { op },
      type,
      ...args.map((arg) => (typeof arg === "number" ? this.constant(arg) : arg)),
    );
  }

  select(condition: Node, whenTrue: Node, whenFalse: Node): Node {
    return this.emit({ op: "select" }, whenTrue.type, whenTrue, whenFalse, condition);
  }

  load(type: ValueType, region: Region, address: Node, offset: number, width: Width = "word"): Node {
    return this.emit({ op: "load", region, offset, width }, type, address);
  }

  store(
    region: Region,
    address: Node,
    offset: number,
    value: Node,
    width: Width = "word",
    initial = false,
  ): void {
    this.emit({ op: "store", region, offset, width, initial }, undefined, address, value);
  }

  /** Ends the current block. */
  end(
    exit: Pick<Exit, "op"> & { table?: readonly number[] },
    args: Node[] = [],
    targets: Block[] = [],
  ): void {
    if (!this.block) return;
    const { op, table = [] } = exit;
    this.block.exit =
      op === "switch"
        ? { op, table, args, targets, site: this.site }
        : { op, args, targets, site: this.site };
    for (const target of targets) target.predecessors.push(this.block);
    this.block = undefined;
  }

  jump(target: Block): void {
    this.end({ op: "jump" }, [], [target]);
  }

  /** One of two values, each made only on its own path. */
  choose(condition: Node, type: ValueType, whenTrue: () => Node, whenFalse: () => Node): Node {
    const starts = this.fork(condition);
    if (!starts[0]) return this.constant(0, type);
    const end = this.newBlock();
    const values = [whenTrue, whenFalse].map((make, index) => {
      this.block = starts[index];
      const value = make();
      this.jump(end);
      return value;
    });
    this.block = end;
    return this.emit({ op: "phi" }, type, ...values);
  }

  /** Ends the block with a branch, and gives where each answer leads. `rare` names the one that is. */
  fork(condition: Node, rare?: boolean): [Block | undefined, Block | undefined] {
    if (!this.block) return [undefined, undefined];
    const targets: [Block, Block] = [this.newBlock(rare === true), this.newBlock(rare === false)];
    this.end({ op: "branch" }, [condition], [...targets]);
    return targets;
  }
}
