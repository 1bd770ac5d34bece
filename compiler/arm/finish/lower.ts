// Writes the allocated code and its moves with real registers, and builds the frame around them.
import type { Site } from "../../../linker/object.ts";
import {
  type AllocatedFunction,
  type Location,
  type Move,
  type Placed,
  type StackPlace,
  isRegister,
  isSame,
} from "../allocate/allocated.ts";
import { encodeFloatImmediate } from "../isa/immediates.ts";
import {
  type Cpu,
  IP,
  LR,
  type Memory,
  type Operand,
  type Register,
  SP,
  core,
  immediate,
  isImmediate,
} from "../isa/index.ts";
import { numberOf, registerOf } from "../registers.ts";
import { type Action, type MachineBlock, mapRegisters } from "../select/machine.ts";
import { type Constant, floatOf } from "../ssa/ssa.ts";
import { type CodeBlock, type Line, amended, line } from "./code.ts";
import { Frame, SaveArea, immediateParts } from "./frame.ts";

const FILLERS = [IP, 3, 2, 1, 0, 4];

const floatType = ({ kind }: Register): "f32" | "f64" => (kind === "single" ? "f32" : "f64");

function materialise(to: Register, constant: Constant, cpu: Cpu): Line[] {
  const { type, low, symbol } = constant;
  if (to.kind !== "core") {
    const fits = cpu === "armv7" && type !== "i32" && encodeFloatImmediate(floatOf(constant)) >= 0;
    return [
      fits
        ? line(`vmov.${type}`, to, immediate(floatOf(constant)))
        : amended(line("vldr", to), { literal: constant }),
    ];
  }
  if (symbol === undefined) {
    if (isImmediate(low)) return [line("mov", to, immediate(low))];
    if (isImmediate(~low)) return [line("mvn", to, immediate(~low))];
    if (cpu === "armv7") {
      const top = low >>> 16 === 0 ? [] : [line("movt", to, immediate(low >>> 16))];
      return [line("movw", to, immediate(low & 0xffff)), ...top];
    }
  }
  return [amended(line("ldr", to), { literal: constant })];
}

class BlockWriter {
  readonly lines: Line[] = [];
  private site: Site | undefined;
  /** What the cold call being written has pushed. */
  private pushed: SaveArea | undefined;
  private readonly area: SaveArea | undefined;

  constructor(
    private readonly block: MachineBlock,
    private readonly frame: Frame,
    private readonly scratch: number,
    private readonly cpu: Cpu,
  ) {
    this.area = frame.areaOf(block.index);
    if (this.area && frame.regions[block.index] === block) this.add(...this.area.save());
  }

  private add(...lines: Line[]): void {
    for (const each of lines) each.site = this.site;
    this.lines.push(...lines);
  }

  private access(mnemonic: "ldr" | "str", register: Register, place: StackPlace): void {
    const offset = this.frame.offsetOf(place, this.block.index, this.pushed?.size ?? 0);
    const isCore = register.kind === "core";
    const reach = isCore ? 4095 : 1023;
    const at = (base: number, distance: number): Line => {
      const address: Memory = { kind: "memory", base, offset: immediate(distance), indexing: "offset" };
      return line(isCore ? mnemonic : `v${mnemonic}`, register, address);
    };
    if (offset <= reach) return this.add(at(SP, offset));
    // So large a frame is rare enough that no register is set aside for it: one is borrowed.
    const base = isCore && register.number === IP ? 0 : IP;
    const borrowed: Operand = { kind: "list", bank: "core", numbers: [base] };
    const additions = immediateParts((offset + 4) & ~reach).map((part, index) =>
      line("add", core(base), core(index === 0 ? SP : base), immediate(part)),
    );
    this.add(line("push", borrowed), ...additions, at(base, (offset + 4) & reach), line("pop", borrowed));
  }

  private move({ to, from, type }: Move): void {
    if (isRegister(to)) {
      if (from.kind === "stack") this.access("ldr", to, from);
      else if (from.kind === "constant") this.add(...materialise(to, from.constant, this.cpu));
      else this.add(line(to.kind === "core" ? "mov" : `vmov.${floatType(to)}`, to, from));
    } else if (to.kind === "stack") {
      const source = isRegister(from) ? from : registerOf(this.scratch, type === "f64" ? type : "f32");
      if (source !== from) this.move({ kind: "move", to: source, from, type });
      this.access("str", source, to);
    }
  }

  private instruction(
    { instruction, tied, volatile }: Action & { kind: "plain" },
    locations: readonly Location[],
  ): void {
    const registers = locations.filter(isRegister);
    if (!tied) {
      let next = 0;
      const take = (): Register => registers[next++];
      const operands = instruction.operands.map((operand) => mapRegisters(operand, take));
      const made = line(instruction.mnemonic, ...operands);
      made.setsFlags = instruction.setsFlags;
      made.volatile = volatile ?? false;
      return this.add(made);
    }
    const [to, addend, left, right] = registers;
    if (isSame(to, addend)) return this.add(line(instruction.mnemonic, to, left, right));
    const type = floatType(to);
    const product = registerOf(this.scratch, type);
    const operands = instruction.mnemonic.startsWith("vnmls") ? [product, addend] : [addend, product];
    const combine = instruction.mnemonic.startsWith("vmla") ? "vadd" : "vsub";
    this.add(line(`vmul.${type}`, product, left, right), line(`${combine}.${type}`, to, ...operands));
  }

  write(code: readonly Placed[]): void {
    const instructions = code.filter((placed) => placed.kind === "instruction");
    // Nothing follows a call that never returns, and so nothing need be restored after it.
    const isFatal =
      instructions.at(-1)?.instruction.action.kind === "trap" &&
      instructions.at(-2)?.instruction.action.kind === "call";
    let upcoming = 0;
    for (const placed of code) {
      // A move belongs to the line of source that it prepares for.
      this.site = instructions[upcoming].instruction.site;
      if (placed.kind === "instruction") upcoming++;
      this.placed(placed);
      if (isFatal && placed === instructions.at(-2)) return;
    }
  }

  private placed(placed: Placed): void {
    switch (placed.kind) {
      case "move":
        return this.move(placed);
      case "swap": {
        const { first, second } = placed;
        return this.add(...[first, second, first].map((to) => line("eor", to, first, second)));
      }
      case "save": {
        const registers = this.area ? placed.registers : [...placed.registers, LR];
        // Popping the filler must not undo the call's results.
        const filler = FILLERS.find((each) => !registers.includes(each) && !placed.results.includes(each));
        this.pushed = new SaveArea(registers, placed.stackBytes, filler);
        return this.add(...this.pushed.save());
      }
      case "restore":
        this.add(...(this.pushed?.restore(false) ?? []));
        this.pushed = undefined;
        return;
    }
    const { action } = placed.instruction;
    if (action.kind === "plain") this.instruction(action, placed.defs.concat(placed.uses));
    else if (action.kind === "trap") this.add(line("udf"));
    else if (action.kind === "return" || action.kind === "call") {
      if (action.kind === "return") this.add(...(this.area?.restore(true) ?? [line("bx", core(LR))]));
      else if (action.symbol === undefined) this.add(line("blx", core(IP)));
      else this.add(amended(line("bl"), { symbol: action.symbol }));
      const reads = placed.uses
        .filter(isRegister)
        .map(numberOf)
        .concat(placed.roots ?? []);
      this.lines.at(-1)!.convention = { reads, clobbers: action.kind === "call" ? action.clobbers : [] };
    }
  }
}

export function lower(allocated: AllocatedFunction, cpu: Cpu): CodeBlock[] {
  const frame = new Frame(allocated);
  const blocks = allocated.machine.blocks.map((block): CodeBlock => {
    const code = allocated.code[block.index];
    const writer = new BlockWriter(block, frame, allocated.scratch, cpu);
    writer.write(code);
    const { action, site } = block.instructions[block.instructions.length - 1];
    const last = code[code.length - 1];
    const [index] = last.kind === "instruction" ? last.uses.filter(isRegister) : [];
    const { cold, frequency, loop } = block;
    return {
      lines: writer.lines,
      successors: [],
      condition: action.kind === "branch" ? action.condition : "al",
      table: action.kind === "switch" ? { index, entries: action.table } : undefined,
      entries: 0,
      site,
      cold,
      frequency,
      loop,
    };
  });
  for (const { index, successors } of allocated.machine.blocks) {
    blocks[index].successors = successors.map((next) => blocks[next.index]);
  }
  return blocks;
}
