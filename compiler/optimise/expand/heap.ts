// Allocation and tagged numbers, in words and branches. `layout.ts` describes what this code relies on.
import { RUNTIME_PREFIX } from "../../../linker/object.ts";
import { layout } from "../../contract/layout.ts";
import { addBlock, exitOf } from "../lir/blocks.ts";
import type { LirFunction, LirProgram, Node, Region } from "../lir/lir.ts";
import { call, int, load, store, type NodeOf } from "../lir/nodes.ts";
import { fitsInt32, rangeOf, WIDTH_RANGES, within } from "../analysis/ranges.ts";
import { inFormOf } from "../fold/tags.ts";
import { Expansion, type Expanders } from "./expansion.ts";

/** No load is forwarded after this expansion, so one region serves all of its accesses. */
const HEAP: Region = { name: "heap", kind: "elements", immutable: false, volatile: false, native: false };

export const isSmall = (node: Node): boolean => within(rangeOf(node), -(2 ** 30), 2 ** 30 - 1);

/** A function of one double that gives a tagged value. It is called, as its code is too long to repeat. */
function taggingFunction(
  name: string,
  write: (make: Expansion, value: Node) => Node,
  all: Expanders,
): LirFunction {
  const site = { functionName: name, file: `${RUNTIME_PREFIX}std/hooks.ts`, line: 1, column: 1 };
  const fn: LirFunction = { name, site, parameters: ["f64"], result: "ref", blocks: [] };
  const make = new Expansion(fn, addBlock(fn, false, site), all);
  const result = write(make, make.place({ op: "parameter", index: 0, type: "f64", args: [], site }));
  make.block.exit = exitOf("return", [result], [], site);
  return fn;
}

export function heapExpanders(program: LirProgram): Expanders {
  const isTaggedInt = (make: Expansion, x: Node): Node => make.op("i32.and", x, 1);
  const tagSmall = (make: Expansion, x: Node): Node => make.op("i32.add", make.op("i32.add", x, x), 1);
  const unbox = (make: Expansion, x: Node): Node =>
    make.add(load("f64", HEAP, x, layout.numberValue, make.site));
  const testHeader = (make: Expansion, op: "i32.eq" | "i32.ne", x: Node): Node =>
    make.choose(
      make.op("i32.gt_u", x, layout.true),
      () => make.op(op, make.add(load("i32", HEAP, x, 0, make.site)), layout.tagNumber),
      () => int(0),
    );

  const expanders: Expanders = {
    allocate(make, _x, _y, node) {
      const { size } = node as NodeOf<"allocate">;
      const slowly = (): Node => make.add(call(program.helpers.allocate, [int(size)], make.site));
      if (size > layout.maxInlineSize || make.isCompact || make.isSeldom) return slowly();
      const run = int(program.allocationRuns + size);
      const start = make.add(load("ref", HEAP, run, 0, make.site));
      const end = make.add(load("i32", HEAP, run, 4, make.site));
      const next = make.op("i32.add", start, size);
      const bump = (): Node => {
        make.add(store(HEAP, run, 0, next, make.site));
        return start;
      };
      return make.guarded([make.op("i32.le_u", next, end)], bump, slowly);
    },
    tagInt(make, x) {
      if (isSmall(x)) return tagSmall(make, x);
      return make.guarded(
        [make.op("i32.eqz", make.op("addOverflows", x, x))],
        () => tagSmall(make, x),
        () => make.add(call(boxNumber, [make.op("f64.convert_i32_s", x)], make.site)),
      );
    },
    tagDouble(make, x) {
      const range = rangeOf(x);
      if (fitsInt32(range) && !range.negativeZero && isSmall(x)) {
        return tagSmall(make, make.op("i32.trunc_sat_f64_s", x));
      }
      const slowly = (): Node => make.add(call(tagNumber, [x], make.site));
      if (range.fraction || make.isCompact) return slowly();
      // NaN and -0 both come to the word 0.
      const word = make.op("i32.trunc_sat_f64_s", x);
      const isExact = range.nan || range.negativeZero ? word : int(1);
      const fits = make.op("i32.eqz", make.op("addOverflows", word, word));
      return make.guarded([fits, isExact], () => tagSmall(make, word), slowly);
    },
    untagInt(make, x, _, node) {
      const shifted = (): Node => make.op("i32.shr_s", x, 1);
      if (isSmall(node)) return shifted();
      return make.guarded([isTaggedInt(make, x)], shifted, () =>
        make.op("i32.trunc_sat_f64_s", unbox(make, x)),
      );
    },
    untagDouble: (make, x) =>
      make.choose(
        isTaggedInt(make, x),
        () => make.op("f64.convert_i32_s", make.op("i32.shr_s", x, 1)),
        () => unbox(make, x),
      ),
    untagOr: (make, x, fallback) =>
      make.choose(
        isTaggedInt(make, x),
        () => inFormOf(make, fallback, make.op("i32.shr_s", x, 1)),
        () =>
          make.guarded(
            [x],
            () => inFormOf(make, fallback, unbox(make, x)),
            () => fallback,
          ),
      ),
    soleUnit(make, x, _, node) {
      const units = (): Node => make.add(load("interior", HEAP, x, layout.stringUnits, make.site));
      const length =
        rangeOf(node).low >= 0 ? 1 : make.add(load("i32", HEAP, x, layout.stringLength, make.site));
      return make.choose(
        make.op("i32.eq", length, 1),
        () =>
          make.add({
            ...load("i32", HEAP, units(), 0, make.site),
            width: "u16",
            range: WIDTH_RANGES.u16,
          } as Node),
        () => int(-1),
      );
    },
    isNumber: (make, x) =>
      make.choose(
        isTaggedInt(make, x),
        () => int(1),
        () => testHeader(make, "i32.eq", x),
      ),
    isBlock: (make, x) =>
      make.choose(
        isTaggedInt(make, x),
        () => int(0),
        () => testHeader(make, "i32.ne", x),
      ),
  };

  const box = (make: Expansion, value: Node): Node => {
    const { site } = make;
    const block = make.add({ op: "allocate", size: layout.numberSize, type: "ref", args: [], site });
    make.add(store(HEAP, block, 0, int(layout.tagNumber), site));
    make.add(store(HEAP, block, layout.numberValue, value, site));
    return block;
  };
  const tag = (make: Expansion, value: Node): Node => {
    const word = make.op("i32.trunc_sat_f64_s", value);
    const back = make.op("f64.convert_i32_s", word);
    const boxed = (): Node => box(make, value);
    const whole = (): Node => {
      // The bits tell 0 from -0, and from a subnormal on a board that flushes it.
      const bits = make.op("i32.or", make.op("highWord", value), make.op("lowWord", value));
      const isFalseZero = make.op("i32.and", make.op("i32.eqz", word), make.op("i32.ne", bits, 0));
      return make.choose(make.op("i32.or", make.op("addOverflows", word, word), isFalseZero), boxed, () =>
        tagSmall(make, word),
      );
    };
    return make.choose(make.op("f64.eq", back, value), whole, boxed);
  };
  const boxNumber = taggingFunction("boxNumber", box, expanders);
  const tagNumber = taggingFunction("tagNumber", tag, expanders);
  return expanders;
}
