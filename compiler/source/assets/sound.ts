// From decoded samples to a `Sound`.
import { createHash } from "node:crypto";
import { extname } from "node:path";
import { LONGEST_SOUND, SAMPLE_RATE } from "../../../runtime/sound/format.ts";
import { AssetError, type ConvertedAsset } from "./asset.ts";

export interface Audio {
  /** Each channel's samples, from -1 to 1. */
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
}

const RATES = { least: 1000, most: 192_000 };
/** The low-pass filter's half-width in output samples, and the number of phases in its table. */
const FILTER_REACH = 8;
const FILTER_PHASES = 512;
const CUTOFF = 0.9;
const MOST_REMEMBERED_BYTES = 64 << 20;

/** By their files' hashes, oldest first. A song takes seconds to convert, and `drupe run` builds at every save. */
const remembered = new Map<string, ConvertedAsset>();

export function damagedSound(name: string, kind: string, cause: string): AssetError {
  return new AssetError(
    `${name} is a damaged ${kind} file (${cause})`,
    "It may have been cut short, or changed as if it were text. Export it again.",
  );
}

/** Call it before decoding, since a small file can claim more than would fit in memory. */
export function checkSize(name: string, channels: number, rate: number, length: number): void {
  if (channels < 1 || channels > 2) {
    throw new AssetError(`${name} has ${channels} channels`, "Export it as mono or stereo.");
  }
  if (rate < RATES.least || rate > RATES.most) {
    throw new AssetError(`${name} has ${rate} samples a second`, "Export it at 22050 or 44100 Hz.");
  }
  if (length > LONGEST_SOUND * rate) {
    throw new AssetError(
      `${name} is too long: ${Math.ceil(length / rate)} s, where the limit is ${LONGEST_SOUND} s`,
      "Cut out a part that can be played in a loop.",
    );
  }
}

/** A windowed sinc. Its weights are whole numbers, so the last bit of a host's `Math.sin` cannot reach the image. */
function filterAt(offset: number, reach: number, ratio: number): Float64Array {
  const weights = Float64Array.from({ length: 2 * reach }, (_, tap) => {
    const distance = tap - reach + 1 - offset;
    const angle = (Math.PI * CUTOFF * distance) / ratio;
    const window = 0.5 + 0.5 * Math.cos((Math.PI * distance) / reach);
    return Math.round(2 ** 14 * window * (angle === 0 ? 1 : Math.sin(angle) / angle));
  });
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

/** What is above the mixer's range must be filtered out, or it would alias. */
function downsample(samples: Float32Array, rate: number): Float32Array {
  const ratio = rate / SAMPLE_RATE;
  const reach = Math.ceil(FILTER_REACH * ratio);
  const filters = Array.from({ length: FILTER_PHASES }, (_, phase) =>
    filterAt(phase / FILTER_PHASES, reach, ratio),
  );
  const padded = new Float32Array(samples.length + 2 * reach);
  padded
    .fill(samples[0], 0, reach)
    .fill(samples.at(-1)!, -reach)
    .set(samples, reach - 1);
  const output = new Float32Array(Math.max(Math.round(samples.length / ratio), 1));
  for (let index = 0; index < output.length; index++) {
    const first = Math.floor(index * ratio);
    const weights = filters[Math.floor((index * ratio - first) * FILTER_PHASES)];
    let sum = 0;
    for (let tap = 0; tap < weights.length; tap++) sum += padded[first + tap] * weights[tap];
    output[index] = sum;
  }
  return output;
}

/** Gives a `Sound`: interleaved int16s at no more than the mixer's rate, with the first sample again at the end. */
function convertAudio(name: string, { channelData, sampleRate }: Audio): ConvertedAsset {
  if (!channelData[0]?.length) throw new AssetError(`${name} has no samples`, "Export it again.");
  const isStereo = channelData[1]?.some((sample, index) => sample !== channelData[0][index]) ?? false;
  const channels = channelData
    .slice(0, isStereo ? 2 : 1)
    .map((samples) => (sampleRate > SAMPLE_RATE ? downsample(samples, sampleRate) : samples));
  const { length } = channels[0];
  const data = new DataView(new ArrayBuffer(2 * channels.length * (length + 1)));
  channels.forEach((samples, channel) => {
    for (let index = 0; index <= length; index++) {
      const sample = Math.min(Math.max(samples[index % length], -1), 1);
      const level = Math.round(sample * (sample < 0 ? 32768 : 32767));
      data.setInt16(2 * (index * channels.length + channel), level, true);
    }
  });
  const source = `import { blob } from "drupe:core/intrinsics.ts";
import { Sound } from "drupe:sound/sound.ts";
const sound: Sound = new Sound(blob(0), ${length}, ${Math.min(sampleRate, SAMPLE_RATE)}, ${isStereo}, undefined);
export default sound;
`;
  return { source, blobs: [new Uint8Array(data.buffer)] };
}

export function convertSound(
  name: string,
  bytes: Uint8Array,
  decode: (name: string, file: Buffer) => Audio,
): ConvertedAsset {
  const key = createHash("sha256").update(extname(name)).update(bytes).digest("hex");
  const sound = remembered.get(key) ?? convertAudio(name, decode(name, Buffer.from(bytes)));
  remembered.delete(key);
  remembered.set(key, sound);
  let size = [...remembered.values()].reduce((sum, { blobs }) => sum + blobs[0].length, 0);
  for (const [oldest, { blobs }] of remembered) {
    if (size <= MOST_REMEMBERED_BYTES) break;
    remembered.delete(oldest);
    size -= blobs[0].length;
  }
  return sound;
}
