// The firmware's property channel: raspberrypi/firmware wiki, "Mailbox property interface".
// A message is its size, a status, tags and a zero. A tag is its id, the size of its values, a status and the
// values, which the reply overwrites. There is one buffer, uncached, and nothing here allocates.

import { readDevice, toBusAddress, writeDevice } from "../board/board.ts";
import { mailboxStart, memoryBarrier } from "../board/cpu.ts";
import { readRegister, writeRegister } from "../core/intrinsics.ts";

const MAIL0_READ = 0xb880;
const MAIL0_STATUS = 0xb898;
const MAIL1_WRITE = 0xb8a0;
const MAIL1_STATUS = 0xb8b8;
const EMPTY = 1 << 30;
const FULL = 1 << 31;
const PROPERTY_CHANNEL = 8;
const SUCCESS = 1 << 31;

const TAG_ARM_MEMORY = 0x0001_0005;
const TAG_CLOCK_RATE = 0x0003_0002;

let words = 0;
let replyIsDue = false;

export function beginMessage(): void {
  awaitReply(); // a raw handler may have panicked while the GPU still had the buffer
  words = 2;
}

/** Adds a tag of up to three values, of which the third is 0, and gives the index of the first for `replyAt`. */
export function addTag(id: number, count: number, first: number, second: number): number {
  const values = (words + 3) | 0;
  put(words, id);
  put(values - 2, count << 2);
  put(values - 1, 0);
  put(values, first);
  put(values + 1, second);
  put(values + 2, 0);
  words = (values + count) | 0;
  return values;
}

/** Gives whether the firmware understood the message. `meanwhile` is called again and again until it replies. */
export function sendMessage(meanwhile?: () => void): boolean {
  put(words, 0);
  put(0, (words + 1) << 2);
  put(1, 0);
  memoryBarrier();
  while ((readDevice(MAIL1_STATUS) & FULL) !== 0);
  writeDevice(MAIL1_WRITE, toBusAddress(mailboxStart()) | PROPERTY_CHANNEL);
  replyIsDue = true;
  awaitReply(meanwhile);
  return replyAt(1) === SUCCESS;
}

function awaitReply(meanwhile?: () => void): void {
  while (replyIsDue) {
    while ((readDevice(MAIL0_STATUS) & EMPTY) !== 0) meanwhile?.();
    replyIsDue = false; // before the read, so that a panic never waits for a reply that has been taken
    if ((readDevice(MAIL0_READ) & 0xf) !== PROPERTY_CHANNEL) replyIsDue = true;
  }
  memoryBarrier();
}

export function replyAt(index: number): number {
  return readRegister((mailboxStart() + (index << 2)) | 0);
}

function put(index: number, value: number): void {
  writeRegister((mailboxStart() + (index << 2)) | 0, value);
}

/** The end of the RAM that the GPU leaves to us, or 0 if the firmware will not say. */
export function askRamEnd(): number {
  beginMessage();
  const range = addTag(TAG_ARM_MEMORY, 2, 0, 0);
  return sendMessage() ? (replyAt(range) + replyAt(range + 1)) | 0 : 0;
}

/** In hertz, or 0 if the firmware will not say. */
export function askClockRate(clock: number): number {
  beginMessage();
  const reply = addTag(TAG_CLOCK_RATE, 2, clock, 0);
  return sendMessage() ? replyAt(reply + 1) : 0;
}
