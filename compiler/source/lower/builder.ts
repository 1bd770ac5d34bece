// Collects the blocks of one function. It knows positions and control flow, and nothing of syntax.
import type ts from "typescript";
import type {
  Block,
  Constant,
  Exit,
  Failure,
  Instruction,
  Operation,
  Position,
  Reg,
} from "../../analysis/hir/hir.ts";

export type Label = number;
type WithoutPosition<T> = T extends unknown ? Omit<T, keyof Position> : never;

export interface DraftBlock {
  instructions: Instruction[];
  /** Unset only in a block that nothing reaches. */
  exit?: Exit;
  handler?: Label;
}

export function positionOf(node: ts.Node): Position {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart(file));
  return { line: line + 1, column: character + 1 };
}

export class Builder {
  readonly blocks: DraftBlock[] = [{ instructions: [] }];
  current: Label = 0;
  /** Where a throw goes from the blocks that are started from now on. */
  handler: Label | undefined;
  private readonly sites = new Map<unknown, number>();

  constructor(public registers: number) {}

  newRegister(): Reg {
    return this.registers++;
  }

  newLabel(): Label {
    return this.blocks.push({ instructions: [] }) - 1;
  }

  /** The allocation site that belongs to `identity`. */
  site(identity: unknown): number {
    if (!this.sites.has(identity)) this.sites.set(identity, this.sites.size);
    return this.sites.get(identity)!;
  }

  start(label: Label): void {
    this.current = label;
    this.blocks[label].handler = this.handler;
  }

  /** Falls into `label`, and carries on there. */
  enter(at: ts.Node, label: Label = this.newLabel()): Label {
    this.jump(at, label);
    this.start(label);
    return label;
  }

  emit(at: ts.Node, operation: Operation, result: Reg = this.newRegister()): Reg {
    this.blocks[this.current].instructions.push({ ...operation, ...positionOf(at), result });
    return result;
  }

  effect(at: ts.Node, operation: Operation): void {
    this.blocks[this.current].instructions.push({ ...operation, ...positionOf(at) });
  }

  constant(at: ts.Node, value: Constant, result?: Reg): Reg {
    return this.emit(at, { op: "const", value }, result);
  }

  move(at: ts.Node, value: Reg, result?: Reg): Reg {
    return this.emit(at, { op: "move", value }, result);
  }

  /** Ends the block. Whatever is emitted before the next `start` is dead, and is dropped. */
  exit(at: ts.Node, exit: WithoutPosition<Exit>): void {
    this.blocks[this.current].exit = { ...exit, ...positionOf(at) };
    this.start(this.newLabel());
  }

  jump(at: ts.Node, target: Label): void {
    this.exit(at, { op: "jump", target });
  }

  branch(at: ts.Node, condition: Reg, then: Label, otherwise: Label): void {
    this.exit(at, { op: "branch", condition, then, otherwise });
  }

  /** Carries on if `condition` holds, and goes to `otherwise` if not. */
  guard(at: ts.Node, condition: Reg, otherwise: Label): void {
    const next = this.newLabel();
    this.branch(at, condition, next, otherwise);
    this.start(next);
  }

  /** Goes to `target` if `condition` holds, and carries on if not. */
  leaveIf(at: ts.Node, condition: Reg, target: Label): void {
    const next = this.newLabel();
    this.branch(at, condition, target, next);
    this.start(next);
  }

  /** `if (condition) body()`. */
  when(at: ts.Node, condition: Reg, body: () => void): void {
    const end = this.newLabel();
    this.guard(at, condition, end);
    body();
    this.enter(at, end);
  }

  /** The value of `first`, or that of `second` if `first` leaves for the label that it is given. */
  either(at: ts.Node, first: (otherwise: Label) => Reg, second: () => Reg): Reg {
    const [otherwise, end, result] = [this.newLabel(), this.newLabel(), this.newRegister()];
    this.move(at, first(otherwise), result);
    this.jump(at, end);
    this.start(otherwise);
    this.move(at, second(), result);
    this.enter(at, end);
    return result;
  }

  /** `condition ? then() : otherwise()`. */
  choose(at: ts.Node, condition: Reg, then: () => Reg, otherwise: () => Reg): Reg {
    const first = (label: Label): Reg => {
      this.guard(at, condition, label);
      return then();
    };
    return this.either(at, first, otherwise);
  }

  is(at: ts.Node, value: Reg, kinds: number): Reg {
    return this.emit(at, { op: "is", value, kinds });
  }

  /** Throws, or panics if `failure` is only a message. The register that it gives is a placeholder, and is never read. */
  fail(at: ts.Node, failure: string | Failure): Reg {
    this.exit(at, { op: "fail", ...(typeof failure === "string" ? { message: failure } : failure) });
    return this.constant(at, undefined);
  }

  failUnless(at: ts.Node, condition: Reg, failure: Failure): void {
    const passed = this.newLabel();
    this.leaveIf(at, condition, passed);
    this.fail(at, failure);
    this.start(passed);
  }
}

export function successorsOf({ exit, handler }: DraftBlock): Label[] {
  const next = exit?.op === "jump" ? [exit.target] : exit?.op === "branch" ? [exit.then, exit.otherwise] : [];
  return handler === undefined ? next : [...next, handler];
}

export function retarget(exit: Exit, target: (label: Label) => Label): Exit {
  if (exit.op === "jump") return { ...exit, target: target(exit.target) };
  if (exit.op === "branch") return { ...exit, then: target(exit.then), otherwise: target(exit.otherwise) };
  return exit;
}

/** The blocks that `entry` reaches, numbered from it. */
export function reachableBlocks(drafts: readonly DraftBlock[], entry: Label): Block[] {
  const numbers = new Map([[entry, 0]]);
  for (const label of numbers.keys()) {
    for (const next of successorsOf(drafts[label])) if (!numbers.has(next)) numbers.set(next, numbers.size);
  }
  return Array.from(numbers.keys(), (label) => {
    const { instructions, exit, handler } = drafts[label];
    const block = { instructions, exit: retarget(exit!, (target) => numbers.get(target)!) };
    return handler === undefined ? block : { ...block, handler: numbers.get(handler) };
  });
}
