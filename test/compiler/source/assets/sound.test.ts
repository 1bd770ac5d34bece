import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { AssetError, convertAsset } from "../../../../compiler/source/assets/index.ts";
import { seeded } from "../../../games/seeded.ts";

function chunk(id: string, body: Buffer, size = body.length) {
  const header = Buffer.from(`${id}....`);
  header.writeUInt32LE(size, 4);
  return Buffer.concat([header, body, Buffer.alloc(body.length & 1)]);
}

function formatChunk({ tag = 1, channels = 1, rate = 8000, bits = 16, extension = "" }) {
  const body = Buffer.alloc(16);
  const block = (channels * bits) / 8;
  [tag | (channels << 16), rate, rate * block, block | (bits << 16)].forEach((word, index) =>
    body.writeInt32LE(word, 4 * index),
  );
  return chunk("fmt ", Buffer.concat([body, Buffer.from(extension, "hex")]));
}

const riff = (...chunks: Buffer[]) => chunk("RIFF", Buffer.concat([Buffer.from("WAVE"), ...chunks]));
const wav = (format: object, data: ArrayBufferView) =>
  riff(formatChunk(format), chunk("data", Buffer.from(data.buffer, data.byteOffset, data.byteLength)));
const sine = (hertz: number, rate: number, index: number) =>
  16_000 * Math.sin((2 * Math.PI * hertz * index) / rate);

function convert(name: string, file: Uint8Array) {
  const { source, blobs } = convertAsset(name, file);
  const [, length, rate, stereo] = /blob\(0\), (\d+), (\d+), (\w+)/.exec(source)!;
  return {
    length: +length,
    rate: +rate,
    stereo: stereo === "true",
    samples: [...new Int16Array(blobs[0].buffer)],
  };
}

/** How far one channel is from a sine wave, away from its ends. */
function worstError({ samples, stereo, rate }: ReturnType<typeof convert>, channel: number, hertz: number) {
  const own = samples.filter((_, index) => !stereo || index % 2 === channel);
  return Math.max(
    ...own.map((sample, index) => Math.abs(sample - sine(hertz, rate, index))).slice(300, -300),
  );
}

describe("WAV", () => {
  const LEVELS = Int16Array.of(0, -16_384, -32_768, 32_767);
  const data = chunk("data", Buffer.from(LEVELS.buffer));
  const FLOAT_GUID = "1600200004000000" + "0300000000001000800000aa00389b71";

  test.each([
    ["8 bits", wav({ bits: 8 }, Uint8Array.of(128, 64, 0, 255))],
    ["16 bits", wav({}, LEVELS)],
    ["24 bits", wav({ bits: 24 }, Buffer.from("0000000000c0000080ffff7f", "hex"))],
    ["32 bits", wav({ bits: 32 }, Int32Array.of(0, -(2 ** 30), -(2 ** 31), 2 ** 31 - 1))],
    ["floats that overshoot", wav({ tag: 3, bits: 32 }, Float32Array.of(NaN, -0.5, -3, 1.5))],
    ["doubles", wav({ tag: 3, bits: 64 }, Float64Array.of(0, -0.5, -1, 1))],
    [
      "extensible floats",
      wav({ tag: 0xfffe, bits: 32, extension: FLOAT_GUID }, Float32Array.of(0, -0.5, -1, 1)),
    ],
    [
      "two channels that are alike",
      wav({ channels: 2 }, Int16Array.from([...LEVELS].flatMap((x) => [x, x]))),
    ],
    ["a padded chunk of tags", riff(chunk("LIST", Buffer.from("odd")), formatChunk({}), data)],
    ["tags after the samples", Buffer.concat([wav({}, LEVELS), Buffer.from("TAG and some text")])],
    ["a size that was never filled in", riff(formatChunk({}), chunk("data", data.subarray(8), 0xffff_ffff))],
  ])("%s give the same samples, and the first again", (_, file) => {
    expect(convert("a.WAV", file)).toEqual({ length: 4, rate: 8000, stereo: false, samples: [...LEVELS, 0] });
  });

  test.each([32_000, 44_100, 48_000, 96_000])(
    "at %d Hz it keeps its pitch, and loses what is too high",
    (rate) => {
      const left = (index: number) =>
        sine(440, rate, index) + (rate > 40_000 ? sine(19_000, rate, index) : 0);
      const samples = Int16Array.from({ length: rate / 5 }, (_, at) =>
        at % 2 ? sine(5000, rate, at >> 1) : left(at >> 1),
      );
      const sound = convert("a.wav", wav({ rate, channels: 2 }, samples));
      expect(sound).toMatchObject({ length: 3125, rate: 31_250, stereo: true });
      expect(Math.max(worstError(sound, 0, 440), worstError(sound, 1, 5000))).toBeLessThan(16_000 / 100);
    },
  );

  test.each([
    [Buffer.from("ID3 and an MP3"), "a.wav is not a WAV file"],
    [wav({}, LEVELS).subarray(0, -1), "ends too soon"],
    [Buffer.from("RF64....WAVE"), "RF64 form"],
    [riff(data), "a part is missing"],
    [wav({}, new Int16Array()), "has no samples"],
    [wav({ channels: 6 }, new Int16Array(6)), "has 6 channels"],
    [wav({ rate: 0 }, LEVELS), "has 0 samples a second"],
    [wav({ tag: 0x55 }, LEVELS), "Unsupported WAV format"],
    [wav({ rate: 1000, bits: 8 }, new Uint8Array(300_001)), "too long: 301 s"],
  ])("refusal %#", (file, message) => {
    expect(() => convertAsset("a.wav", file)).toThrow(message);
  });

  test("no damage to its header gives anything but a sound or a message", () => {
    const random = seeded(1);
    const outcomes = Array.from({ length: 500 }, () => {
      const file = wav(
        { extension: "02000400", tag: [1, 2, 0x11][Math.floor(random() * 3)] },
        new Int16Array(64),
      );
      for (let edit = 0; edit < 2; edit++) file[12 + Math.floor(random() * 36)] = random() ** 3 * 256;
      try {
        return typeof convertAsset("a.wav", file);
      } catch (error) {
        return error instanceof AssetError ? "refused" : error;
      }
    });
    expect(new Set(outcomes)).toEqual(new Set(["object", "refused"]));
  });
});

describe("Ogg, from oggenc", () => {
  const samples = Int16Array.from({ length: 2 * 30_001 }, (_, at) =>
    sine(at % 2 ? 660 : 440, 22_050, at >> 1),
  );
  const input = wav({ rate: 22_050, channels: 2 }, samples);
  const file = Buffer.from(execaSync("oggenc", ["-Q", "-q8", "-"], { input, encoding: "buffer" }).stdout);

  test("it has just the length and nearly the samples of its source", () => {
    const sound = convert("a.ogg", Buffer.concat([file, Buffer.from("TAG")]));
    expect(sound).toMatchObject({ length: 30_001, rate: 22_050, stereo: true });
    expect(Math.max(worstError(sound, 0, 440), worstError(sound, 1, 660))).toBeLessThan(16_000 / 20);
  });

  test("a file gives the same samples whatever was decoded before it", () => {
    const first = convertAsset("a.ogg", file).blobs;
    const other = execaSync("oggenc", ["-Q", "-q0", "-"], {
      input,
      encoding: "buffer",
      stripFinalNewline: false,
    });
    expect(convertAsset("b.ogg", other.stdout).blobs).not.toEqual(first);
    // The tag makes it a file that is not remembered.
    expect(convertAsset("c.ogg", Buffer.concat([file, Buffer.from("ID3")])).blobs).toEqual(first);
  });

  test("any damage is reported", () => {
    for (let at = 0; at < file.length; at += 97) {
      const changed = Buffer.from(file);
      changed[at] ^= 0x10;
      for (const damaged of [changed, file.subarray(0, at)])
        expect(() => convertAsset("a.ogg", damaged)).toThrow(AssetError);
    }
    expect(() => convertAsset("a.ogg", Buffer.concat([file, file]))).toThrow("more than one stream");
    expect(() => convertAsset("a.ogg", input)).toThrow("a.ogg is not an Ogg file");
  });
});
