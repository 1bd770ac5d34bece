// Reads a sound at any speed, and adds it to a buffer of sums: a left and a right int32 for each sample.

import { load16, load32, store32 } from "../core/intrinsics.ts";
import { SAMPLE_RATE } from "./format.ts";
import type { Sound } from "./sound.ts";

/** The gain that leaves a sample as it is. */
export const UNIT_GAIN = 4096;
const GAIN_BITS = 12;

/** How far a cursor moves for each sample of output, in 65536ths of one of the sound's. */
export function stepOf(sound: Sound, pitch: number): number {
  return Math.max(Math.round((sound.$rate * pitch * 65536) / SAMPLE_RATE), 1) | 0;
}

/** Brings a sum into the range of an int16. */
export function clip(sum: number): number {
  return Math.min(Math.max(sum, -32768), 32767);
}

/** It stays valid only while the array is reachable. */
export function addressOfSamples(samples: Int16Array): number {
  return (samples as Int16Array & { $address: number }).$address;
}

/** A place in a sound. It neither allocates nor throws, so an interrupt handler may move it. */
export class Cursor {
  hasEnded = false;
  private index = 0;
  private fraction = 0;

  constructor(
    readonly sound: Sound,
    readonly loops: boolean,
  ) {}

  /** Adds the next `count` samples, at most a block, to the sums at an address. */
  addTo(sums: number, count: number, step: number, leftGain: number, rightGain: number): void {
    const { $address, $length, $stereo } = this.sound;
    let done = 0;
    while (done < count && !this.hasEnded) {
      const remaining = ($length - this.index) * 65536 - this.fraction;
      const run = Math.min(count - done, Math.ceil(remaining / step)) | 0;
      const to = (sums + (done << 3)) | 0;
      const from = ($address + (this.index << ($stereo ? 2 : 1))) | 0;
      const end = (to + (run << 3)) | 0;
      let place = this.fraction;
      if ($stereo)
        for (let at = to; at !== end; at = (at + 8) | 0, place = (place + step) | 0)
          addStereo(at, from, place, leftGain, rightGain);
      else
        for (let at = to; at !== end; at = (at + 8) | 0, place = (place + step) | 0)
          addMono(at, from, place, leftGain, rightGain);
      this.fraction = place & 0xffff;
      this.index = (this.index + (place >> 16)) | 0;
      if (this.index >= $length && !this.loops) this.hasEnded = true;
      while (this.index >= $length) this.index = (this.index - $length) | 0;
      done = (done + run) | 0;
    }
  }
}

function between(first: number, second: number, place: number): number {
  return first + (Math.imul(second - first, (place & 0xffff) >> 1) >> 15);
}

function add(at: number, sample: number, gain: number): void {
  store32(at, load32(at) + (Math.imul(sample, gain) >> GAIN_BITS));
}

function addMono(at: number, from: number, place: number, leftGain: number, rightGain: number): void {
  const source = (from + ((place >> 16) << 1)) | 0;
  const sample = between((load16(source) << 16) >> 16, (load16(source + 2) << 16) >> 16, place);
  add(at, sample, leftGain);
  add(at + 4, sample, rightGain);
}

function addStereo(at: number, from: number, place: number, leftGain: number, rightGain: number): void {
  const source = (from + ((place >> 16) << 2)) | 0;
  const first = load32(source);
  const second = load32(source + 4);
  add(at, between((first << 16) >> 16, (second << 16) >> 16, place), leftGain);
  add(at + 4, between(first >> 16, second >> 16, place), rightGain);
}
