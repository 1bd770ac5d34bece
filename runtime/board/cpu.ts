// The routines of cpu.s.

/** True on the Pi 2, 3 and 4, false on the ARM1176 of the Zero and 1. */
export declare function isCortex(): boolean;
/** Whether this is a Pi 4 or 400. */
export declare function isPi4(): boolean;

/**
 * Finishes every memory access before the next begins. Reads from two different peripherals can come back
 * swapped, so a driver calls this before its first write to one and after its last read.
 */
export declare function memoryBarrier(): void;

/** Gives the state to pass to `restoreInterrupts`. */
export declare function disableInterrupts(): number;
export declare function restoreInterrupts(state: number): void;
export declare function enableInterrupts(): void;
/** Sleeps until an interrupt is pending, even while interrupts are disabled. */
export declare function waitForInterrupt(): void;
/** Runs so many instructions that do nothing, to the next multiple of 30. */
export declare function spin(instructions: number): void;

/** What the last data abort tried to reach, and why it failed. */
export declare function faultAddress(): number;
export declare function faultStatus(): number;

/** Reads a register between two barriers, and gives `otherwise` if that aborts. */
export declare function probeRegister(address: number, otherwise: number): number;

export declare function addressOfBytes(bytes: Uint8Array): number;
/** Writes the cache lines from the start of `bytes` back to RAM, and waits until they are there. */
export declare function cleanDataCache(bytes: Uint8Array, length: number): void;
/** Forgets those lines, whatever has been written to them. */
export declare function invalidateDataCache(bytes: Uint8Array, length: number): void;

/** Turns on the MMU, the caches and branch prediction. */
export declare function enableMmu(pageTable: number): void;
/** `cleanDataCache`, for entries of a page table, which the MMU reads from RAM. */
export declare function cleanTable(address: number, size: number): void;
/** Makes this the page table, and forgets what was read from any. Interrupts must be off. */
export declare function usePageTable(table: number): void;

// Places in the linker's memory map.
export declare function pageTableStart(): number;
export declare function mailboxStart(): number;
export declare function guardStart(): number;
export declare function heapStart(): number;
export declare function statusStart(): number;
