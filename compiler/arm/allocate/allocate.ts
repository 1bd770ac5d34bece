// Register allocation: coalesce, assign, and then write each instruction out with its locations and its moves.
import { CORE_REGISTERS, D0, type Placement, type Target, allocationOrders, numberOf } from "../registers.ts";
import type { MachineFunction, MachineInstruction, Virtual } from "../select/machine.ts";
import { type AllocatedFunction, type Location, type Move, type Placed, isRegister } from "./allocated.ts";
import { type Occupancy, assignRegisters } from "./assign.ts";
import { CLOBBER, Numbering, STRIDE, WRITE } from "./liveness.ts";
import { type Temporaries, sequenceMoves } from "./moves.ts";
import { Slots, type TransferMoves, VariableLocations } from "./transfers.ts";
import { type Variable, findVariables } from "./variables.ts";

/** d7, unless it carries an argument or a result. */
function chooseScratch(instructions: readonly MachineInstruction[]): number {
  const isD7 = (place: Placement): boolean => typeof place === "object" && numberOf(place) === D0 + 7;
  const needsD7 = ({ action }: MachineInstruction): boolean =>
    ("usePlaces" in action && action.usePlaces.some(isD7)) ||
    ("defPlaces" in action && action.defPlaces.some(isD7));
  return D0 + (instructions.some(needsD7) ? 15 : 7);
}

const locate =
  (area: "incoming" | "outgoing") =>
  (place: Placement): Location =>
    typeof place === "number" ? { kind: "stack", area, offset: place } : place;

class Writer {
  out: Placed[] = [];
  outgoingBytes = 0;

  constructor(
    private readonly fn: MachineFunction,
    private readonly locations: readonly VariableLocations[],
    private readonly occupancy: Occupancy,
    private readonly temporaries: Temporaries,
  ) {}

  moveAtOnce(moves: readonly Move[] | undefined): void {
    if (moves) sequenceMoves(moves, this.temporaries, this.out);
  }

  private read(uses: readonly Virtual[], position: number): Location[] {
    return uses.map((use) => this.locations[use].at(position));
  }

  /** The moves that give an instruction's results their values. */
  private write(
    { defs }: MachineInstruction,
    position: number,
    sources: readonly Location[],
    skip?: (index: number) => boolean,
  ): Move[] {
    const moves: Move[] = [];
    defs.forEach((def, index) => {
      if (skip?.(index)) return;
      const place = this.locations[def];
      const to = place.at(position + WRITE);
      const from = sources[index];
      const { type } = this.fn.virtuals[def];
      if (to.kind !== "constant") moves.push({ kind: "move", to, from, type });
      if (to.kind !== "stack" && place.storesOnWrite)
        moves.push({ kind: "move", to: place.home, from, type });
    });
    return moves;
  }

  private pass({ uses }: MachineInstruction, position: number, places: readonly Placement[]): Location[] {
    const targets = places.map(locate("outgoing"));
    const typeOf = (index: number): Move["type"] => this.fn.virtuals[uses[index]].type;
    this.moveAtOnce(
      this.read(uses, position).map((from, index) => ({
        kind: "move",
        to: targets[index],
        from,
        type: typeOf(index),
      })),
    );
    return targets;
  }

  instruction(instruction: MachineInstruction, position: number, cold: boolean): void {
    const { action, defs, uses } = instruction;
    const put = (written: readonly Location[], read: readonly Location[]): void => {
      this.out.push({ kind: "instruction", instruction, defs: written, uses: read });
    };
    switch (action.kind) {
      case "copy": {
        const isMerged = (index: number): boolean =>
          this.locations[defs[index]] === this.locations[uses[index]];
        this.moveAtOnce(this.write(instruction, position, this.read(uses, position), isMerged));
        return put([], []);
      }
      case "constant":
        return this.moveAtOnce(this.write(instruction, position, [this.locations[defs[0]].home]));
      case "return":
        return put([], this.pass(instruction, position, action.usePlaces));
      case "enter": {
        const sources = action.defPlaces.map(locate("incoming"));
        put(sources, []);
        return this.moveAtOnce(this.write(instruction, position, sources));
      }
      case "call": {
        const { stackBytes, clobbers } = action;
        const isInUse = (register: number): unknown => this.occupancy[register].ownerAt(position + CLOBBER);
        const registers = clobbers.filter(isInUse);
        const written = this.read(defs, position + WRITE)
          .filter(isRegister)
          .map(numberOf);
        if (cold) this.out.push({ kind: "save", registers, results: written, stackBytes });
        else this.outgoingBytes = Math.max(this.outgoingBytes, stackBytes);
        const results = action.defPlaces.map(locate("outgoing"));
        const passed = this.pass(instruction, position, action.usePlaces);
        const roots = CORE_REGISTERS.filter((register) => !clobbers.includes(register) && isInUse(register));
        this.out.push({ kind: "instruction", instruction, defs: results, uses: passed, roots });
        this.moveAtOnce(this.write(instruction, position, results));
        if (cold) this.out.push({ kind: "restore" });
        return;
      }
      default: {
        const results = this.read(defs, position + WRITE);
        put(results, this.read(uses, position));
        if (defs.some((def) => this.locations[def].storesOnWrite))
          this.moveAtOnce(this.write(instruction, position, results));
      }
    }
  }
}

export function allocateRegisters(machine: MachineFunction, target: Target): AllocatedFunction {
  const numbering = new Numbering(machine);
  const scratch = chooseScratch(numbering.instructions);
  const variables = findVariables(machine, numbering);

  const occupancy = assignRegisters(
    machine,
    numbering,
    new Set(variables),
    allocationOrders(target, scratch),
  );

  const slots = new Slots();
  const transfers: TransferMoves = { start: new Map(), between: new Map(), end: new Map() };
  const places = new Map<Variable, VariableLocations>();
  const locations = variables.map((variable) => {
    const place = places.get(variable) ?? new VariableLocations(variable, slots);
    places.set(variable, place);
    return place;
  });
  // Slots are shared best when they are taken in order of time.
  const split = [...places].filter(
    ([{ pieces, ranges }]) => pieces.length > 0 && pieces[0].ranges !== ranges,
  );
  for (const [, place] of split.sort(([a], [b]) => a.ranges[0] - b.ranges[0]))
    place.addMoves(numbering, transfers);

  const writer = new Writer(machine, locations, occupancy, {
    scratch,
    newSlot: (type) => slots.take(type, -1, Infinity),
  });
  const code = machine.blocks.map((block) => {
    writer.out = [];
    block.instructions.forEach((instruction, index) => {
      const position = numbering.startOf(block) + index * STRIDE;
      for (const table of [transfers.start, transfers.between, transfers.end])
        writer.moveAtOnce(table.get(position));
      writer.instruction(instruction, position, block.cold);
    });
    return writer.out;
  });
  return { machine, code, sizes: { ...slots.sizes, outgoing: writer.outgoingBytes }, scratch };
}
