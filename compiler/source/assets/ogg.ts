import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { AssetError, type ConvertedAsset } from "./asset.ts";
import { type Audio, checkSize, convertSound, damagedSound } from "./sound.ts";

// Byte offsets in a page (RFC 3533), and in the first packet of a Vorbis stream.
const PAGE = { flags: 5, position: 6, checksum: 22, segments: 26, table: 27 };
const LAST_PAGE = 4;
const VORBIS = { channels: 11, rate: 12, end: 16 };

/** The decoder can only be awaited, and TypeScript's imports cannot wait, so it runs in a thread of its own. */
const DECODER = `
const { library, port, isDone } = require("node:worker_threads").workerData;
port.on("message", async (stream) => {
  try {
    const decoder = new (await import(library)).OggVorbisDecoder();
    await decoder.ready;
    const audio = await decoder.decodeFile(stream).finally(() => decoder.free());
    if (audio.errors.length === 0) port.postMessage(audio, [...new Set(audio.channelData.map(({ buffer }) => buffer))]);
  } catch {
    // No answer means that it failed.
  }
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
});`;

interface Decoder {
  readonly port: MessagePort;
  readonly isDone: Int32Array;
}

/** It is kept, as it takes far longer to start than to decode an effect. */
let decoder: Decoder | undefined;

function startDecoder(): Decoder {
  const library = pathToFileURL(
    createRequire(import.meta.url).resolve("@wasm-audio-decoders/ogg-vorbis"),
  ).href;
  const { port1, port2: port } = new MessageChannel();
  const isDone = new Int32Array(new SharedArrayBuffer(4));
  new Worker(DECODER, {
    eval: true,
    execArgv: [],
    workerData: { library, port, isDone },
    transferList: [port],
  }).unref();
  return { port: port1, isDone };
}

function decodePackets(stream: Buffer): Audio | undefined {
  const { port, isDone } = (decoder ??= startDecoder());
  Atomics.store(isDone, 0, 0);
  port.postMessage(stream);
  while (Atomics.load(isDone, 0) === 0) Atomics.wait(isDone, 0, 0);
  return receiveMessageOnPort(port)?.message;
}

function checksumOf(page: Buffer): number {
  let sum = 0;
  for (let at = 0; at < page.length; at++) {
    if (at < PAGE.checksum || at >= PAGE.segments) sum ^= page[at] << 24;
    for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ ((sum >> 31) & 0x04c1_1db7);
  }
  return sum;
}

/** The file's stream, and its length in samples. The decoder passes over damaged pages in silence. */
function checkedStream(name: string, file: Buffer): { stream: Buffer; length: number } {
  for (let at = 0; ;) {
    const segments = file[at + PAGE.segments] ?? Infinity;
    const table = file.subarray(at + PAGE.table, at + PAGE.table + segments);
    const end = table.reduce((sum, size) => sum + size, at + PAGE.table + segments);
    if (end > file.length) throw damagedSound(name, "Ogg", "it ends too soon");
    const page = file.subarray(at, end);
    if (checksumOf(page) !== page.readInt32LE(PAGE.checksum)) {
      throw damagedSound(name, "Ogg", `the checksum at byte ${at} is wrong`);
    }
    at = end;
    if (!(page[PAGE.flags] & LAST_PAGE)) continue;
    if (file.toString("latin1", end, end + 4) === "OggS") {
      throw new AssetError(`${name} holds more than one stream`, "Export it again, as one track.");
    }
    return { stream: file.subarray(0, end), length: Number(page.readBigUInt64LE(PAGE.position)) };
  }
}

function decode(name: string, file: Buffer): Audio {
  const hint = "Export it from a sound editor as Ogg Vorbis or WAV. Renaming a file does not convert it.";
  if (file.toString("latin1", 0, 4) !== "OggS") throw new AssetError(`${name} is not an Ogg file`, hint);
  const { stream, length } = checkedStream(name, file);
  const header = stream.subarray(PAGE.table + stream[PAGE.segments]);
  if (header.length < VORBIS.end || header.toString("latin1", 0, 7) !== "\x01vorbis") {
    throw new AssetError(`${name} holds something other than Vorbis sound, such as Opus`, hint);
  }
  const channels = header[VORBIS.channels];
  checkSize(name, channels, header.readUInt32LE(VORBIS.rate), length);

  const audio = decodePackets(stream);
  if (!audio) throw damagedSound(name, "Ogg", "its packets cannot be decoded");
  return audio;
}

export function convertOgg(name: string, bytes: Uint8Array): ConvertedAsset {
  return convertSound(name, bytes, decode);
}
