// What every image tells a debugger about itself. The virtual board reads this to follow frames and to tell
// a panic from a hang, so that no image needs a test build. The runtime writes it and never acts on it.

// Byte offsets in the image of its header's words.
export const HEADER_MAGIC = 4;
export const HEADER_VERSION = 8;
export const HEADER_STATUS_ADDRESS = 12;

export const MAGIC = 0x50555244; // "DRUP"
export const VERSION = 1;

// Byte offsets in the status block.
export const STATUS_STATE = 0;
export const STATUS_FRAMES_BEGUN = 4;
/** When the current frame was to begin, as the system timer's low word. */
export const STATUS_FRAME_DEADLINE = 8;
/** In microseconds. */
export const STATUS_FRAME_PERIOD = 12;
/** How many frames were busy for longer than their period. */
export const STATUS_OVERRUNS = 16;
/** Flags for the drivers that are in use and write marks. */
export const STATUS_MARKING_DRIVERS = 20;
/** For the profile: how many kilobytes have been allocated, as of the last new page, and how many collections made. */
export const STATUS_ALLOCATED = 24;
export const STATUS_COLLECTIONS = 28;
/** For the panel's meter, as totals that wrap: the pixels drawn straight on a page, and those copied to one. */
export const STATUS_PIXELS_PAINTED = 32;
export const STATUS_PIXELS_COPIED = 36;
/** The microseconds that the collector has taken of the time between callbacks. */
export const STATUS_SPARE_TIME_USED = 40;
/** The mixer's history: its address (0 until a sound plays), and how many blocks it has had, silent ones included. */
export const STATUS_SOUND_HISTORY = 48;
export const STATUS_SOUND_BLOCKS = 52;
/** When block 0 was to begin, as the system timer's low word. It is 0 in a program with no frames. */
export const STATUS_SOUND_ORIGIN = 56;

// Words for watchpoints, on a page of their own.
/**
 * Written as a frame begins: after the last was shown, and before the pad is read. Frames take turns between
 * this word and the next, by the low bit of the count of frames begun.
 */
export const MARK_FRAME = 4096;
/** Written once a panic's report is complete, on the UART and on the screen. */
export const MARK_STOPPED = 4104;
/** A word for each bit of the pad, and of the knob's result, written just before that bit's pin is read. */
export const MARK_PAD_BIT = 4160;
export const MARK_KNOB_BIT = 4224;
/** As MARK_FRAME, but frames take turns among more words, so that a debugger can let several go by. */
export const MARK_FRAME_RING = 4352;
export const FRAME_RING_WORDS = 16;

export const MARKING_PAD = 1;
export const MARKING_KNOB = 2;
export const MARKING_FRAME_RING = 4;

export const STATE_BOOTING = 0;
export const STATE_RUNNING = 1;
export const STATE_HALTED = 2;
export const STATE_PANICKED = 3;
/** A CPU exception other than a stack overflow. */
export const STATE_FAULTED = 4;
