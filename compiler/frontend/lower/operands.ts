import type { Exit, Operation, Reg } from "../hir/hir.ts";

const SINGLE = [
  "callee",
  "receiver",
  "parent",
  "object",
  "index",
  "left",
  "right",
  "type",
  "condition",
  "value",
] as const;

/** The registers that an instruction or an exit reads. */
export function operandsOf(step: Operation | Exit): Reg[] {
  if (step.op === "const" || step.op === "table") return [];
  if (step.op === "array") return [...step.values];
  if (step.op === "object")
    return step.parts.flatMap((part) => ("blank" in part ? [] : "spread" in part ? part.spread : part.value));
  const fields: Partial<Record<(typeof SINGLE)[number], Reg>> & { op: string } = step;
  return [
    ...SINGLE.flatMap((name) => fields[name] ?? []),
    ...("args" in step ? step.args : []),
    ...("captures" in step ? step.captures : []),
    ...(step.op === "class" ? step.members.map(({ value }) => value) : []),
  ];
}
