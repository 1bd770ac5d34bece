// The stopped program's memory, read without waiting.
//
// `util.inspect` and an array's `filter` cannot wait for QEMU. So a read of a page that has not been fetched
// throws, and `load` fetches that page and runs its task again. A task must therefore change nothing.

const PAGE_SIZE = 2048;
/** Pages are fetched in ever larger blocks. Memory ends at a multiple of the largest. */
const TRIES_A_DOUBLING = 4;
const LARGEST_BLOCK = 512;

export interface Range {
  readonly address: number;
  readonly size: number;
}

class MissingPages {
  constructor(readonly pages: readonly number[]) {}
}

export class Memory {
  private readonly pages = new Map<number, Buffer>();
  private reads?: Range[];

  constructor(private readonly fetch: (address: number, size: number) => Promise<Buffer>) {}

  /** Call this whenever the program has run. */
  forget(): void {
    this.pages.clear();
  }

  async load<Result>(task: () => Result): Promise<Result> {
    for (let tries = 0; ; tries++) {
      try {
        return task();
      } catch (error) {
        if (!(error instanceof MissingPages)) throw error;
        // A task that goes through a large heap would otherwise run again for each page of it.
        const block = Math.min(2 ** Math.floor(tries / TRIES_A_DOUBLING), LARGEST_BLOCK);
        for (const missing of error.pages) {
          const first = missing - (missing % block);
          for (let page = first; page < first + block; page++)
            if (!this.pages.has(page)) this.pages.set(page, await this.fetch(page * PAGE_SIZE, PAGE_SIZE));
        }
      }
    }
  }

  /** Also gives all that the task reads. */
  traced<Result>(task: () => Result): { result: Result; reads: Range[] } {
    const reads: Range[] = (this.reads = []);
    try {
      return { result: task(), reads };
    } finally {
      this.reads = undefined;
    }
  }

  bytes(address: number, size: number): Buffer {
    if (size === 0) return Buffer.alloc(0);
    this.reads?.push({ address, size });
    const first = Math.floor(address / PAGE_SIZE);
    const count = Math.ceil((address + size) / PAGE_SIZE) - first;
    const numbers = Array.from({ length: count }, (_, index) => first + index);
    const missing = numbers.filter((page) => !this.pages.has(page));
    if (missing.length > 0) throw new MissingPages(missing);
    const pages = numbers.map((page) => this.pages.get(page)!);
    const start = address % PAGE_SIZE;
    return (count === 1 ? pages[0] : Buffer.concat(pages)).subarray(start, start + size);
  }

  word(address: number): number {
    return this.bytes(address, 4).readUInt32LE();
  }
}
