// Tells at run time which part of its type a value is of, with as few tests as the type allows.
import {
  Atom,
  BOOLEAN,
  BOOLEANS,
  constantType,
  groupParts,
  isNothing,
  NULLISH,
  ofKinds,
  ofParts,
  type Part,
  partsOf,
  STRINGS,
  type Type,
} from "../flow/types.ts";
import { layout } from "../../contract/layout.ts";
import type { Node } from "../../optimise/lir/lir.ts";
import { ANY_KIND } from "../hir/hir.ts";
import type { Code } from "./context.ts";
import { impossible, switchOn, when } from "./control.ts";
import { convert, isPresent, isSmall, narrowed } from "./convert.ts";
import { isOptional, unit, type Value } from "./reps.ts";

const CONSTANT_WORDS = [
  [Atom.Undefined, layout.undefined],
  [Atom.Null, layout.null],
  [Atom.False, layout.false],
  [Atom.True, layout.true],
] as const;
/** Up to this many headers are compared one by one. More go through a table. */
const MOST_COMPARISONS = 3;
/** A table that would be larger than both of these gives way to a search. */
const SPARSE_TABLE = { words: 256, wordsForAHeader: 16 };

export const truth = (node: Node): Value => ({ type: BOOLEAN, rep: "boolean", node });
export const known = (answer: boolean): Value => unit(constantType(answer));

const hasBlocks = (type: Type): boolean => type.shapes.length > 0 || (type.atoms & STRINGS) !== 0;
const constantsOf = (type: Type): number => type.atoms & (NULLISH | BOOLEANS);
const onlyConstants = (type: Type): boolean => !type.number && !hasBlocks(type);
const onlyNumbers = (type: Type): boolean => constantsOf(type) === 0 && !hasBlocks(type);
const onlyBlocks = (type: Type): boolean => constantsOf(type) === 0 && !type.number;

export function anyOf(code: Code, tests: readonly Node[]): Node {
  return tests.length === 0 ? code.constant(0) : tests.reduce((any, test) => code.op("i32.or", any, test));
}

function isConstantOf(code: Code, word: Node, yes: Type, no: Type): Node {
  const words = CONSTANT_WORDS.filter(([atom]) => yes.atoms & atom).map(([, constant]) => constant);
  if (words.length > 1 && onlyBlocks(no)) return code.op("i32.le_u", word, layout.true);
  if (constantsOf(yes) === NULLISH) return code.op("i32.eqz", code.op("i32.and", word, ~layout.null));
  return anyOf(
    code,
    words.map((constant) => code.op("i32.eq", word, constant)),
  );
}

function headersOf(code: Code, type: Type): Set<number> {
  const headers = new Set(type.shapes.map((shape) => code.program.shapes.headerOf(shape)));
  return type.atoms & STRINGS ? headers.add(layout.tagString) : headers;
}

export const loadHeader = (code: Code, block: Node): Node =>
  code.load("i32", code.program.regions.header, block, 0);

/** A test without branches that tells the values of `yes` from those of `no`, if there is one. */
function simpleTest(code: Code, word: Node, yes: Type, no: Type): Node | undefined {
  const not = (test: Node): Node => code.op("i32.eqz", test);
  // The optimiser sees through `isNumber` to where the value was tagged, so it comes first.
  if (onlyNumbers(yes) && !no.number) return code.emit({ op: "isNumber" }, "i32", word);
  if (onlyNumbers(no) && !yes.number) return not(code.emit({ op: "isNumber" }, "i32", word));
  if (onlyConstants(yes)) return isConstantOf(code, word, yes, no);
  if (onlyConstants(no)) return not(isConstantOf(code, word, no, yes));
  if (!onlyBlocks(yes) || !onlyBlocks(no)) return undefined;
  const [wanted, others] = [headersOf(code, yes), headersOf(code, no)];
  if (wanted.size === 1) return code.op("i32.eq", loadHeader(code, word), [...wanted][0]);
  return others.size === 1 ? code.op("i32.ne", loadHeader(code, word), [...others][0]) : undefined;
}

interface Case {
  readonly parts: readonly Part[];
  run(): Value;
}

/** The position that goes with a header, by binary search. `entries` are in the order of their headers. */
function search(
  code: Code,
  header: Node,
  entries: readonly { header: number; position: number }[],
  otherwise: number,
): Node {
  const half = (part: typeof entries) => (): Node => search(code, header, part, otherwise);
  const middle = entries.length >> 1;
  if (middle > 0) {
    const isBelow = code.op("i32.lt_u", header, entries[middle].header);
    return code.choose(isBelow, "i32", half(entries.slice(0, middle)), half(entries.slice(middle)));
  }
  const isIt = code.op("i32.eq", header, entries[0].header);
  return code.select(isIt, code.constant(entries[0].position), code.constant(otherwise));
}

function byHeader(code: Code, word: Node, type: Type, cases: readonly Case[]): Value {
  const headers = cases.map((each) => headersOf(code, ofParts(type, each.parts)));
  const commonest = headers.reduce((best, set, index) => (set.size >= headers[best].size ? index : best), 0);
  const order = [...cases.keys()].filter((index) => index !== commonest).concat(commonest);
  const tested = order
    .slice(0, -1)
    .flatMap((index, position) => [...headers[index]].map((header) => ({ header, position })));
  if (new Set(headers.flatMap((set) => [...set])).size !== tested.length + headers[commonest].size) {
    throw new Error("two shapes with one header need different code");
  }
  const header = loadHeader(code, word);
  if (tested.length <= MOST_COMPARISONS) {
    const from = (position: number): Value => {
      if (position === order.length - 1) return cases[commonest].run();
      const test = anyOf(
        code,
        [...headers[order[position]]].map((each) => code.op("i32.eq", header, each)),
      );
      return when(code, test, cases[order[position]].run, () => from(position + 1));
    };
    return from(0);
  }
  const numbers = tested.map((each) => each.header >> layout.tagBits);
  const lowest = Math.min(...numbers);
  const span = Math.max(...numbers) - lowest + 1;
  const runs = order.map((each) => cases[each].run);
  if (span > SPARSE_TABLE.words && span > SPARSE_TABLE.wordsForAHeader * tested.length) {
    const sorted = tested.toSorted((a, b) => a.header - b.header);
    return switchOn(code, search(code, header, sorted, order.length - 1), [...order.keys()], runs);
  }
  const table = new Array<number>(span).fill(order.length - 1);
  tested.forEach(({ position }, index) => (table[numbers[index] - lowest] = position));
  const index = code.op("i32.sub", code.op("i32.shr_u", header, layout.tagBits), lowest);
  return switchOn(code, index, table, runs);
}

const isBlockPart = (part: Part): boolean => typeof part !== "string" || part === "string";

/**
 * Runs `emit` for each group of the value's parts that `keyOf` puts together. Primitives other than strings
 * always have a group of their own, so `emit` may be asked for one key twice.
 */
export function dispatch<P extends Part = Part>(
  code: Code,
  value: Value,
  keyOf: (part: P) => unknown,
  emit: (value: Value, parts: readonly P[]) => Value,
): Value {
  const { type } = value;
  const caseOf = (parts: readonly Part[]): Case => ({
    parts,
    run: () => emit({ ...value, type: ofParts(type, parts) }, parts as P[]),
  });
  if (isNothing(type)) return impossible(code);
  const parts = partsOf(type);
  const groups = parts.length === 1 ? [parts] : [...groupParts(type, (part) => keyOf(part as P)).values()];
  if (groups.length === 1) return emit(value, groups[0] as P[]);
  if (isOptional(value.rep) && value.node)
    return when(
      code,
      isPresent(code, value.rep, value.node),
      caseOf(["number"]).run,
      caseOf(["undefined"]).run,
    );

  const word = convert(code, value, "tagged");
  const blockCases = groups
    .map((parts) => parts.filter(isBlockPart))
    .filter((parts) => parts.length > 0)
    .map(caseOf);
  const peel = (parts: readonly Part[]): Value => {
    const [first, ...rest] = parts;
    if (isBlockPart(first))
      return blockCases.length === 1 ? blockCases[0].run() : byHeader(code, word, type, blockCases);
    const test =
      rest.length > 0 ? simpleTest(code, word, ofParts(type, [first]), ofParts(type, rest)) : undefined;
    return test ? when(code, test, caseOf([first]).run, () => peel(rest)) : caseOf([first]).run();
  };
  return peel(parts);
}

/** Whether a value is of `yes`, a set of whole parts of its type. */
export function isOf(code: Code, value: Value, yes: Type): Value {
  const wanted = new Set(partsOf(yes));
  const no = ofParts(
    value.type,
    partsOf(value.type).filter((part) => !wanted.has(part)),
  );
  if (isNothing(yes) || isNothing(no)) return known(isNothing(no));
  if (isOptional(value.rep) && value.node) {
    const present = isPresent(code, value.rep, value.node);
    return truth(yes.number ? present : code.op("i32.eqz", present));
  }
  const test = simpleTest(code, convert(code, value, "tagged"), yes, no);
  return test
    ? truth(test)
    : dispatch(
        code,
        value,
        (part) => wanted.has(part),
        (_, parts) => known(wanted.has(parts[0])),
      );
}

/** Whether every number of the type is an unboxed word, so that equal numbers are equal words. */
export const hasOnlySmallNumbers = (type: Type): boolean => !type.number || isSmall(type.number);

/** Runs `yes` on a value that is of these kinds, and `no` on any other. `rare` names the answer that is. */
export function byKinds(
  code: Code,
  value: Value,
  kinds: number,
  yes: (value: Value) => Value,
  no: (value: Value) => Value,
  rare?: boolean,
): Value {
  const [inside, outside] = [ofKinds(value.type, kinds), ofKinds(value.type, ANY_KIND & ~kinds)];
  if (isNothing(inside) || isNothing(outside)) return (isNothing(outside) ? yes : no)(value);
  return when(
    code,
    convert(code, isOf(code, value, inside), "boolean"),
    () => yes(narrowed(code, value, inside)),
    () => no(narrowed(code, value, outside)),
    rare,
  );
}
