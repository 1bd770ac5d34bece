// From the low IR, once it is optimised and expanded, to a Wasm module and its debug tables.
import type { PassOptions } from "../../passes/options.ts";
import type { Site } from "../../../linker/object.ts";
import { symbolFor, type WasmProgram } from "../debug-tables.ts";
import type { LirFunction, LirProgram } from "../../optimise/lir/lir.ts";
import { ModuleWriter } from "./binaryen.ts";
import { writeFunction } from "./structure.ts";
import type { Output } from "./values.ts";

export { watOf } from "./binaryen.ts";
export { BINARYEN_PASSES } from "./passes.ts";

/** Copies of a function are `name`, `name.2` and so on. An export has its symbol for a name. */
function nameFunctions(functions: readonly LirFunction[]): Map<LirFunction, string> {
  const taken = new Set(functions.map((fn) => fn.exportedAs));
  const counts = new Map<string, number>();
  const nameOf = (fn: LirFunction): string => {
    const stem = symbolFor(fn.name);
    for (;;) {
      const count = (counts.get(stem) ?? 0) + 1;
      counts.set(stem, count);
      const name = count === 1 ? stem : `${stem}.${count}`;
      if (taken.has(name)) continue;
      taken.add(name);
      return name;
    }
  };
  return new Map(functions.map((fn) => [fn, fn.exportedAs ?? nameOf(fn)]));
}

/** Gives one number to the sites that name the same place through the same callers. */
class SiteTable {
  readonly all: Site[] = [];
  private readonly numbers = new Map<Site | string, number>();

  numberOf(site: Site): number {
    const known = this.numbers.get(site);
    if (known !== undefined) return known;
    const { functionName, file, line, column, caller } = site;
    const key = `${caller && this.numberOf(caller)} ${line}:${column} ${file} ${functionName}`;
    const number = this.numbers.get(key) ?? this.all.push(site) - 1;
    this.numbers.set(key, number).set(site, number);
    return number;
  }
}

export function emitWasm(program: LirProgram, options: PassOptions = {}): WasmProgram {
  const writer = new ModuleWriter(program.data, program.dataStart);
  const names = nameFunctions(program.functions);
  const sites = new SiteTable();
  const output: Output = { writer, nameOf: (fn) => names.get(fn)!, numberOf: (site) => sites.numberOf(site) };
  for (const fn of program.functions) {
    options.tick?.();
    writeFunction(fn, output);
    if (fn.exportedAs) writer.export(names.get(fn)!, fn.exportedAs);
  }
  const { binary, siteAtOffset } = writer.finish(options);
  return {
    binary,
    debug: { sites: sites.all, siteAtOffset },
    mutableDataEnd: program.mutableDataEnd,
  };
}
