// Numbers the steps of a function, and finds where each virtual register is live.
import type { MachineBlock, MachineFunction, Step } from "../select/machine.ts";
import { type Ranges, extend } from "./intervals.ts";

/** Each step has four positions: it reads at the first, a call clobbers at the next, and then it writes. */
export const STRIDE = 4;
export const CLOBBER = 1;
export const WRITE = 2;

export const stepStart = (position: number): number => position - (position % STRIDE);

export class Numbering {
  readonly steps: Step[] = [];
  private readonly owners: MachineBlock[] = [];
  private readonly starts: number[] = [0];

  constructor({ blocks }: MachineFunction) {
    for (const block of blocks) {
      for (const step of block.steps) {
        this.steps.push(step);
        this.owners.push(block);
      }
      this.starts.push(this.steps.length * STRIDE);
    }
  }

  blockAt(position: number): MachineBlock {
    return this.owners[Math.floor(position / STRIDE)];
  }

  startOf(block: MachineBlock): number {
    return this.starts[block.index];
  }

  endOf(block: MachineBlock): number {
    return this.starts[block.index + 1];
  }
}

/** For each virtual register. A constant that is never put in one has no ranges. */
export function findLiveRanges({ blocks, virtuals }: MachineFunction, numbering: Numbering): Ranges[] {
  const mentions = virtuals.map((): number[] => []);
  const isDefined = new Uint8Array(virtuals.length);
  numbering.steps.forEach(({ uses, defs }, index) => {
    for (const use of uses) mentions[use].push(index * STRIDE);
    for (const def of defs) {
      mentions[def].push(index * STRIDE + WRITE);
      isDefined[def] = 1;
    }
  });

  // These hold, for each block, the last register of which they were true.
  const [touched, liveOut] = [0, 1].map(() => new Int32Array(blocks.length).fill(-1));
  return mentions.map((positions, virtual) => {
    if (!isDefined[virtual]) return [];
    const visited: number[] = [];
    const pending: MachineBlock[] = [];
    const touch = (block: MachineBlock, isLiveIn: boolean): void => {
      if (touched[block.index] === virtual) return;
      touched[block.index] = virtual;
      visited.push(block.index);
      if (isLiveIn) pending.push(block);
    };
    for (const position of positions) touch(numbering.blockAt(position), position % STRIDE !== WRITE);
    for (const { predecessors } of pending) {
      for (const from of predecessors) {
        liveOut[from.index] = virtual;
        touch(from, true);
      }
    }

    const ranges: Ranges = [];
    let next = 0;
    for (const index of visited.sort((a, b) => a - b)) {
      const blockEnd = numbering.endOf(blocks[index]);
      let start = numbering.startOf(blocks[index]);
      let end = start;
      for (; positions[next] < blockEnd; next++) {
        if (positions[next] % STRIDE === WRITE) {
          extend(ranges, start, end);
          start = positions[next];
        }
        end = positions[next] + 1;
      }
      extend(ranges, start, liveOut[index] === virtual ? blockEnd : end);
    }
    return ranges;
  });
}
