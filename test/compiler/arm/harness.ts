// Compiles Wasm modules, and calls their exports in QEMU's Pi 2, which keeps subnormals.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { compileWasm, listWasm } from "../../../compiler/arm/index.ts";
import { placeArguments } from "../../../compiler/arm/registers.ts";
import { assemble } from "../../../compiler/arm/assembler/index.ts";
import { link } from "../../../linker/index.ts";

export const CPUS = ["armv6", "armv7"];

/** The memory of the module at this index in a run. */
export const memoryBaseOf = (index) => 0x02000000 + index * 0x20000;

export function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "drupe-arm-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function wasmOf(text) {
  return execaSync("wat2wasm", ["-", "--debug-names", "--output=-"], {
    input: text,
    encoding: "buffer",
    stripFinalNewline: false,
  }).stdout;
}

export const programOf = (binary) => ({
  binary,
  debug: { sites: [], siteAtOffset: new Map() },
  mutableDataEnd: 0,
});

export const compile = (binary, cpu, index = 0) =>
  compileWasm(programOf(binary), { cpu, memoryBase: memoryBaseOf(index), verify: true });

/** Not scheduled, so that instructions stand in the order that was chosen for them. */
export const listingOf = (text, cpu = "armv6") =>
  listWasm(programOf(wasmOf(text)), { cpu, verify: true, skip: ["schedule"] });

/** A number as `{ type, bits }`, the form in which calls take and give them. */
export function bitsOf(type, value) {
  const bytes = Buffer.alloc(8);
  if (type === "i32") bytes.writeInt32LE(value | 0);
  else if (type === "f32") bytes.writeFloatLE(value);
  else bytes.writeDoubleLE(value);
  return { type, bits: bytes.readBigUInt64LE() };
}

export function isNan({ type, bits }) {
  if (type === "f32") return (bits & 0x7fffffffn) > 0x7f800000n;
  return type === "f64" && (bits & 0x7fffffffffffffffn) > 0x7ff0000000000000n;
}

const offsetOf = ({ kind, number }, coreStart, floatStart) =>
  kind === "core" ? coreStart + 4 * number : floatStart + number * (kind === "single" ? 4 : 8);

function recordOf({ args }) {
  const { places, stackBytes } = placeArguments(args.map(({ type }) => type));
  const record = Buffer.alloc(88 + stackBytes);
  record.writeUInt32LE(stackBytes / 4, 4);
  args.forEach(({ type, bits }, index) => {
    const place = places[index];
    const offset = typeof place === "number" ? 88 + place : offsetOf(place, 8, 24);
    if (type === "f64") record.writeBigUInt64LE(bits, offset);
    else record.writeUInt32LE(Number(bits), offset);
  });
  return record;
}

function tableOf(calls, resultsFile) {
  const records = calls.map(recordOf);
  let end = 0;
  const relocations = calls.map(({ module, name }, index) => {
    end += records[index].length;
    return { offset: end - records[index].length, kind: "absolute", target: `${module} ${name}`, addend: 0 };
  });
  const path = Buffer.from(`....${resultsFile}\0`);
  path.writeUInt32LE(path.length - 5);
  return {
    name: "calls",
    sections: [
      {
        name: "calls",
        kind: "constant",
        bytes: Buffer.concat([...records, Buffer.alloc(8)]),
        alignment: 8,
        relocations,
      },
      { name: "path", kind: "constant", bytes: path, alignment: 4, relocations: [] },
    ],
    symbols: ["calls", "results_file"].map((name, section) => ({
      name,
      section,
      offset: 0,
      binding: "global",
    })),
  };
}

const assembled = (path) => assemble(readFileSync(new URL(path, import.meta.url), "utf8"), path);

/** Lets modules share an image: exports get the module's index in their names, and QEMU loads the memory. */
function separated(object, index) {
  const exported = object.symbols.filter(({ binding }) => binding === "global");
  return {
    ...object,
    sections: object.sections.filter(({ address }) => address === undefined),
    symbols: [
      ...object.symbols.map((symbol) => ({ ...symbol, binding: "local" })),
      ...exported.map((symbol) => ({ ...symbol, name: `${index} ${symbol.name}` })),
    ],
  };
}

/** Each call is `{ module, name, args, results }`, where `results` lists types. Gives each call's results. */
export function runCalls(objects, calls) {
  const output = inScratchFolder((folder) => {
    const resultsFile = join(folder, "results");
    const support = ["driver.s", "../../../runtime/core/divide.s", "../../../runtime/core/rounding.s"];
    const { image } = link([
      ...support.map(assembled),
      tableOf(calls, resultsFile),
      ...objects.map(separated),
    ]);
    writeFileSync(join(folder, "kernel.img"), image);
    const loaders = objects
      .flatMap(({ sections }) => sections.filter(({ address }) => address !== undefined))
      .flatMap(({ address, bytes }) => {
        writeFileSync(join(folder, `${address}`), bytes);
        return ["-device", `loader,file=${address},addr=${address},force-raw=on`];
      });
    const options = ["-M", "raspi2b", "-bios", "kernel.img", "-semihosting", "-display", "none", ...loaders];
    execaSync("qemu-system-arm", options, { cwd: folder, timeout: 120_000, stdin: "ignore" });
    return readFileSync(resultsFile);
  });
  return calls.map(({ module, name, results }, index) => {
    const result = output.subarray(56 * index, 56 * (index + 1));
    if (result.length === 0) throw new Error(`${name} of module ${module} faulted`);
    if (result.readUInt32LE(48) !== 0)
      throw new Error(`${name} of module ${module} changed a saved register`);
    return placeArguments(results).places.map((place, at) => {
      const offset = offsetOf(place, 32, 0);
      const type = results[at];
      return {
        type,
        bits: type === "f64" ? result.readBigUInt64LE(offset) : BigInt(result.readUInt32LE(offset)),
      };
    });
  });
}
