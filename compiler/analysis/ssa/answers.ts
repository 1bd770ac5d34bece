// Notes what a test such as `isInside(x, y)` knows of its parameters as it answers, so that a caller can know it too.
import { FIRST_PARAMETER } from "../hir/hir.ts";
import { MIRRORED, newStep, type SsaBlock, type Step } from "./ssa.ts";

const MOST_BLOCKS = 64;

/** The values that a block may give on as `value`, each with the last block that only it passes through. */
function sourcesOf(value: Step, block: SsaBlock): [Step, SsaBlock][] {
  if (value.operation.op !== "phi" || value.block !== block) return [[value, block]];
  const isForward = block.predecessors.every(({ index }) => index < block.index);
  return isForward
    ? value.args.flatMap((arg, index) => sourcesOf(arg, block.predecessors[index]))
    : [[value, block]];
}

const isTruthValue = ({ operation }: Step): boolean =>
  operation.op === "const"
    ? typeof operation.value === "boolean"
    : ["compare", "same", "not"].includes(operation.op);

/** Gives the registers of the parameters that it has added `answer` steps for. */
export function addAnswers(blocks: readonly SsaBlock[], parameters: readonly Step[]): number[] {
  if (blocks.length > MOST_BLOCKS) return [];
  const exits = blocks.map(({ steps }) => steps.at(-1)!).filter(({ operation }) => operation.op === "return");
  const sources = exits.flatMap(({ args, block }) => sourcesOf(args[0], block));
  if (!sources.some(([value]) => isTruthValue(value))) return [];
  const tests = blocks.flatMap(({ steps }) =>
    steps.filter(({ operation: { op } }) => /^(compare|call|invoke)$/.test(op)),
  );
  const registers = [...parameters.keys()].filter(
    (register) =>
      register >= FIRST_PARAMETER && tests.some(({ args }) => args.includes(parameters[register])),
  );
  for (const register of registers) {
    const parameter = parameters[register];
    for (const [value, block] of sources) {
      // No branch follows the last comparison, so the step takes that into account itself.
      const { operation, args } = value;
      const side = operation.op === "compare" ? args.indexOf(parameter) : -1;
      const operator =
        operation.op === "compare" && side >= 0
          ? [operation.operator, MIRRORED[operation.operator]][side]
          : undefined;
      const operands = operator ? [parameter, value, args[1 - side]] : [parameter, value];
      block.steps.splice(-1, 0, newStep(block, { op: "answer", register, operator }, operands, value));
    }
  }
  return registers;
}
