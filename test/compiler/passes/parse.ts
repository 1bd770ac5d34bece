// Reads the low IR as `printFunction` writes it. A value may have any name, and a callee comes before its callers.
import type { Block, LirFunction, Node, Region } from "../../../compiler/optimise/lir/lir.ts";
import { double, int } from "../../../compiler/optimise/lir/nodes.ts";
import { region } from "../optimise/writer.ts";

const listOf = (text = "") => text.split(/[\s,]+/).filter(Boolean);

/** A region of any other name is a field. */
const TRAITS: Record<string, Partial<Region>> = {
  elements: { kind: "elements" },
  typed: { kind: "elements", native: true, within: region("raw") },
  device: { volatile: true },
};

export function parseFunctions(text: string): LirFunction[] {
  const functions = new Map<string, LirFunction>();
  const regions = new Map<string, Region>();
  const regionOf = (name: string) => {
    if (!regions.has(name)) regions.set(name, region(name, TRAITS[name]));
    return regions.get(name);
  };

  /** Takes from the front of `words` what an operation holds besides its arguments. */
  function detailsOf(op: string, words: string[]) {
    const initial = words[0] === "initial" && words.shift() !== undefined;
    if (op === "load" || op === "store") {
      const [width, offset, name] = words.splice(0, 3);
      return { initial, width, offset: Number(offset), region: regionOf(name.slice(1, -1)) };
    }
    if (op === "parameter") return { index: Number(words.shift()) };
    if (op === "allocate") return { size: Number(words.shift()) };
    if (op === "check") return { failure: functions.get(words.shift()) };
    if (op === "call") return { callee: functions.get(words.shift()) };
    return op === "native" ? { symbol: words.shift(), reenters: false } : {};
  }

  for (const source of text.split(/^function /m).slice(1)) {
    const [heading, ...lines] = source.trim().split("\n");
    const [, name, parameters, result] = heading.match(/^(\w+)\((.*)\)(?:: (\w+))?/);
    const site = { functionName: name, file: "main.ts", line: 1, column: 1 };
    const labels = new Map<string, Block>();
    const values = new Map<string, Node>();
    const blockOf = (label: string) =>
      labels.get(label) ??
      labels.set(label, { nodes: [], predecessors: [], cold: false } as Block).get(label);
    const valueOf = (word: string) => {
      if (/^-?\d/.test(word)) return (word.includes(".") ? double : int)(Number(word));
      return values.get(word) ?? values.set(word, {} as Node).get(word);
    };
    const blocks: Block[] = [];
    for (const line of lines) {
      const [, label, cold, from] = line.match(/^(\w+)( cold)?(?: from (.*))?:$/) ?? [];
      if (label) {
        blocks.push(Object.assign(blockOf(label), { cold: !!cold, predecessors: listOf(from).map(blockOf) }));
        continue;
      }
      const [, value, type, body, low, high, targets] = line.match(
        /^\s+(?:(\w+): (\w+) = )?(.*?)(?: \[(\S+), (\S+)\])?(?: -> (.*))?$/,
      );
      const [op, ...words] = listOf(body);
      const parts = { op, ...detailsOf(op, words), args: words.map(valueOf), site };
      if (["jump", "branch", "return", "unreachable"].includes(op)) {
        blocks.at(-1).exit = { ...parts, targets: listOf(targets).map(blockOf) } as Block["exit"];
        continue;
      }
      const range = low && { low: +low, high: +high, fraction: false, nan: false, negativeZero: false };
      blocks.at(-1).nodes.push(Object.assign(value ? valueOf(value) : ({} as Node), parts, { type, range }));
    }
    functions.set(name, { name, site, parameters: listOf(parameters), result, blocks } as LirFunction);
  }
  return [...functions.values()];
}
