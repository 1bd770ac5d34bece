// Does in words the arithmetic on doubles that ranges show to be on whole numbers.
//
// A double that is a whole number, reached without rounding, has a word form: its value modulo 2^32. The word form
// of a sum or a product follows from those of its operands, however they wrap. Each is computed beside its double,
// and whichever is unused is dropped later.
import { append, phisOf, Replacements } from "../lir/blocks.ts";
import type { Block, LirFunction, Node } from "../lir/lir.ts";
import { int, phi, plain, type PlainOp } from "../lir/nodes.ts";
import {
  EXACT_LIMIT,
  excludesZero,
  fitsInt32,
  fitsUint32,
  INT_MAX,
  INT_MIN,
  integers,
  rangeOf,
  within,
  wrapsAsIndex,
} from "../analysis/ranges.ts";
import { isRounding } from "../expand/rounding.ts";
import { Builder } from "../fold/builder.ts";
import { comparing, comparisonOf } from "../fold/comparisons.ts";
import { isConversion } from "../fold/doubles.ts";
import { isPowerOfTwo, log2 } from "../fold/integers.ts";
import { removeDeadCode } from "./dead-code.ts";

/** How to compute a word form from those of some doubles. */
interface Formula {
  readonly operands: readonly Node[];
  readonly write: (make: Builder, x: Node, y: Node) => Node;
}

const isExact = (node: Node): boolean => within(rangeOf(node), 1 - EXACT_LIMIT, EXACT_LIMIT - 1);
const isInt32 = (node: Node): boolean => fitsInt32(rangeOf(node));
const isUint32 = (node: Node): boolean => fitsUint32(rangeOf(node));
const wrapping = (op: PlainOp, { args }: Node): Formula => ({
  operands: args,
  write: (make, x, y) => make.op(op, x, y),
});

/** A division or remainder in words, where the two agree. */
function dividing(name: "div" | "rem", node: Node): Formula | undefined {
  const [x, y] = node.args;
  if (!excludesZero(rangeOf(y))) return undefined;
  if (isUint32(x) && isUint32(y)) return wrapping(`i32.${name}_u`, node);
  if (isInt32(x) && isInt32(y) && rangeOf(y).low > 0) return wrapping(`i32.${name}_s`, node);
  const masks = name === "rem" && y.op === "const" && isPowerOfTwo(y.value) && y.value <= 2 ** 32;
  return masks && rangeOf(x).low >= 0
    ? { operands: [x], write: (make, a) => make.op("i32.and", a, y.value - 1) }
    : undefined;
}

/** For a quotient of whole numbers, which by a power of two has become a product. */
function roundedQuotient(node: Node, rounding: "floor" | "trunc"): Formula | undefined {
  const [x, y] = node.args;
  const isNatural = x !== undefined && rangeOf(x).low >= 0;
  if (
    node.op === "f64.mul" &&
    y.op === "const" &&
    y.value < 1 &&
    isPowerOfTwo(1 / y.value) &&
    y.value >= 2 ** -30
  ) {
    const shifted = (op: PlainOp, by: number): Formula => ({
      operands: [x],
      write: (make, a) => make.op(op, a, by),
    });
    if (isUint32(x)) return shifted("i32.shr_u", log2(1 / y.value));
    if (!isInt32(x)) return undefined;
    return rounding === "floor" ? shifted("i32.shr_s", log2(1 / y.value)) : shifted("i32.div_s", 1 / y.value);
  }
  if (node.op !== "f64.div") return undefined;
  if (rounding === "trunc" || isNatural) return dividing("div", node);
  if (!isInt32(x) || !isInt32(y) || rangeOf(y).low <= 0) return undefined;
  // Below zero, floor(x / y) is ~(~x / y).
  const write = (make: Builder, a: Node, b: Node): Node => {
    const sign = make.op("i32.shr_s", a, 31);
    const size = make.op("i32.xor", a, sign);
    if (make.nodes.at(-1) === size) size.range = integers(0, INT_MAX);
    return make.op("i32.xor", make.op("i32.div_u", size, b), sign);
  };
  return { operands: [x, y], write };
}

function formulaFor(node: Node): Formula | undefined {
  if (node.type !== "f64" || !isExact(node)) return undefined;
  const [x] = node.args;
  const choosing = (op: PlainOp): Formula | undefined =>
    node.args.every(isInt32)
      ? { operands: node.args, write: (make, a, b) => make.op("select", a, b, make.op(op, a, b)) }
      : undefined;
  switch (node.op) {
    case "f64.add":
      return wrapping("i32.add", node);
    case "f64.sub":
      return wrapping("i32.sub", node);
    case "f64.mul":
      return wrapping("i32.mul", node);
    case "f64.neg":
      return { operands: [x], write: (make, a) => make.op("i32.sub", 0, a) };
    case "f64.abs": {
      const write = (make: Builder, a: Node): Node =>
        make.op("select", make.op("i32.sub", 0, a), a, make.op("i32.lt_s", a, 0));
      return isInt32(x) ? { operands: [x], write } : undefined;
    }
    case "f64.min":
      return choosing("i32.lt_s");
    case "f64.max":
      return choosing("i32.gt_s");
    case "remainder":
      return dividing("rem", node);
    case "f64.floor":
    case "f64.trunc":
      return roundedQuotient(x, node.op === "f64.floor" ? "floor" : "trunc");
    default:
      return undefined;
  }
}

/** A rounding of this size is computed by a conversion to a word in any case. */
const isSmallRounding = (node: Node): boolean => isRounding(node) && isInt32(node);

class Narrower {
  private readonly formulas = new Map<Node, Formula>();
  /** The doubles whose word forms need no conversion to compute. */
  private readonly free = new Set<Node>();
  private readonly wordForms = new Map<Node, Node>();
  private readonly replacements = new Replacements();

  constructor(private readonly fn: LirFunction) {}

  private hasWordForm(node: Node): boolean {
    return node.op === "const"
      ? isExact(node)
      : isConversion(node) || isSmallRounding(node) || this.free.has(node);
  }

  /** Starts by assuming that every phi has a word form, and gives up on what depends on a double that has none. */
  private findFree(): void {
    const users = new Map<Node, Node[]>();
    const operandsOf = (node: Node): readonly Node[] => this.formulas.get(node)?.operands ?? node.args;
    for (const block of this.fn.blocks) {
      for (const node of block.nodes) {
        const formula = formulaFor(node);
        if (formula) this.formulas.set(node, formula);
        else if (node.op !== "phi" || node.type !== "f64" || !isExact(node)) continue;
        this.free.add(node);
        for (const operand of operandsOf(node)) append(users, operand, node);
      }
    }
    const suspects = [...this.free];
    for (const node of suspects) {
      if (!this.free.has(node) || operandsOf(node).every((operand) => this.hasWordForm(operand))) continue;
      this.free.delete(node);
      for (const user of users.get(node) ?? []) suspects.push(user);
    }
  }

  private wordFormOf(node: Node): Node {
    return node.op === "const"
      ? int(node.value)
      : isConversion(node)
        ? node.args[0]
        : this.wordForms.get(node)!;
  }

  private apply(make: Builder, { operands, write }: Formula): Node {
    const [x, y] = operands.map((operand) => this.wordFormOf(operand));
    return write(make, x, y);
  }

  /** A user of a double, redone on words. */
  private rewrite(make: Builder, node: Node): Node | undefined {
    const [x, y] = node.args;
    const comparison = comparisonOf(node);
    if (comparison?.domain === "double" && this.hasWordForm(x) && this.hasWordForm(y)) {
      const domain = node.args.every(isInt32) ? "signed" : node.args.every(isUint32) ? "unsigned" : undefined;
      return (
        domain && make.op(comparing(comparison.relation, domain), this.wordFormOf(x), this.wordFormOf(y))
      );
    }
    const saturates = node.op === "i32.trunc_sat_f64_s";
    if (node.op === "toIndex")
      return this.hasWordForm(x) && wrapsAsIndex(rangeOf(x)) ? this.wordFormOf(x) : undefined;
    const { low, high } = x ? rangeOf(x) : integers(0, 0);
    const keepsValue = saturates
      ? low > INT_MIN - 1 && high < INT_MAX + 1
      : node.op === "i32.trunc_sat_f64_u" && low >= 0 && high < 2 ** 32;
    const isUnsaturated = saturates && within(rangeOf(node), INT_MIN + 1, INT_MAX - 1);
    if (node.op !== "toInt32" && !keepsValue && !isUnsaturated) return undefined;
    if (this.hasWordForm(x)) return this.wordFormOf(x);
    const formula = roundedQuotient(x, "trunc");
    return formula?.operands.every((operand) => this.hasWordForm(operand))
      ? this.apply(make, formula)
      : undefined;
  }

  /** Gives the word form its range, and has the double computed from it if it says all. */
  private pair(make: Builder, node: Node, word: Node, isNew: boolean): void {
    this.wordForms.set(node, word);
    const range = rangeOf(node);
    if (isNew && fitsInt32(range)) word.range = integers(range.low, range.high);
    if (range.negativeZero || !(fitsInt32(range) || fitsUint32(range))) return;
    const converted = plain(fitsInt32(range) ? "f64.convert_i32_s" : "f64.convert_i32_u", [word], node.site);
    converted.range = range;
    make.nodes.push(converted);
    this.replacements.set(node, converted);
  }

  private visit(block: Block): void {
    const phis = phisOf(block);
    const rest = block.nodes.slice(phis.length);
    const make = new Builder(block.exit.site, (block.nodes = phis.slice()));
    const narrowed = phis.filter((each) => this.free.has(each));
    const wordForms = narrowed.map((each) => phi("i32", [], each.site));
    make.nodes.push(...wordForms);
    narrowed.forEach((each, index) => this.pair(make, each, wordForms[index], true));
    for (const node of rest) {
      make.site = node.site;
      make.nodes.push(node);
      if (this.free.has(node) || isSmallRounding(node)) {
        const formula = this.free.has(node) ? this.formulas.get(node) : undefined;
        const word = formula ? this.apply(make, formula) : make.op("i32.trunc_sat_f64_s", node);
        if (formula) this.pair(make, node, word, make.nodes.at(-1) === word);
        else this.wordForms.set(node, word);
      } else if (node.type === "i32") {
        const value = this.rewrite(make, node);
        if (value) this.replacements.set(node, value);
      }
    }
  }

  run(): boolean {
    this.findFree();
    for (const block of this.fn.blocks) this.visit(block);
    for (const [node, word] of this.wordForms) {
      if (node.op === "phi") word.args = node.args.map((arg) => this.wordFormOf(arg));
    }
    if (this.replacements.applyTo(this.fn)) return true;
    if (this.wordForms.size > 0) removeDeadCode(this.fn);
    return false;
  }
}

/** Needs the blocks in reverse postorder. */
export function narrow(fn: LirFunction): boolean {
  return fn.blocks.some((block) => block.nodes.some((node) => node.type === "f64")) && new Narrower(fn).run();
}
