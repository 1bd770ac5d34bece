// Turns a relocatable ELF file, as gcc and GNU as write them, into one of our objects.

import { viewOf } from "../byte-writer.ts";
import { PAGE_SIZE, STATIC_LIMIT } from "../memory-map.ts";
import { LinkError } from "../object.ts";
import type { FunctionRecord, ObjectFile, Relocation, RelocationKind, Section } from "../object.ts";
import type { SectionKind, SymbolDefinition } from "../object.ts";
import { passesFloatsInIntegerRegisters } from "./attributes.ts";
import { ET_REL, SHF, SHN, SHT, STT, type ElfSection, type ElfSymbol } from "./format.ts";
import { damaged, readElf, type ElfFile } from "./read.ts";

/** The gcc options that make code which can be linked here and runs on every board. */
export const GCC_TARGET = [
  "-mcpu=arm1176jzf-s",
  "-marm",
  "-mfpu=vfp",
  "-mfloat-abi=hard",
  "-mno-unaligned-access",
];

/** By their numbers. Null where there is nothing to do. */
const relocationKinds: Record<number, RelocationKind | null> = {
  0: null, // R_ARM_NONE
  1: "branch", // R_ARM_PC24
  2: "absolute", // R_ARM_ABS32
  3: "relative", // R_ARM_REL32
  27: "branch", // R_ARM_PLT32
  28: "branch", // R_ARM_CALL
  29: "branch", // R_ARM_JUMP24
  38: "absolute", // R_ARM_TARGET1
  40: null, // R_ARM_V4BX
  43: "movw", // R_ARM_MOVW_ABS_NC
  44: "movt", // R_ARM_MOVT_ABS
};

const isMapping = ({ name }: ElfSymbol): boolean => /^\$[adt](\.|$)/.test(name);

export function importElfObject(bytes: Uint8Array, name: string): ObjectFile {
  const file = readElf(bytes, name);
  refuseUnsupported(file, name);

  const symbolsIn = file.sections.map((): ElfSymbol[] => []);
  for (const symbol of file.symbols) symbolsIn[symbol.section]?.push(symbol);
  const relocationsIn = file.sections.map((): ElfSection[] => []);
  for (const table of file.sections) if (table.type === SHT.REL) relocationsIn[table.info!]?.push(table);
  const hasPlainDwarf = file.sections.every(({ flags }) => !(flags & SHF.COMPRESSED));

  // Sections keep their indices. Those of no use become empty, and nothing reaches them.
  const sections = file.sections.map((section, index): Section => {
    const kind = kindOf(section, hasPlainDwarf);
    if (!kind) return { name: "", kind: "constant", bytes: new Uint8Array(), alignment: 1, relocations: [] };
    return {
      name: section.name,
      kind,
      bytes: kind === "zero" ? new Uint8Array(section.size) : section.bytes,
      alignment: checkedAlignment(Math.max(section.alignment, kind === "code" ? 4 : 1), name),
      relocations: relocationsIn[index].flatMap((table) => readRelocations(table, section, file, name)),
      functions: kind === "code" ? functionsOf(section, symbolsIn[index], name) : undefined,
    };
  });

  const symbols: SymbolDefinition[] = [];
  for (const symbol of file.symbols) {
    const { section, value, size, binding } = symbol;
    if (section === SHN.UNDEF || symbol.type > STT.FUNC || symbol.name === "" || isMapping(symbol)) continue;
    if (section === SHN.COMMON) {
      symbols.push({ name: symbol.name, binding: "weak", section: sections.length, offset: 0, size });
      const alignment = checkedAlignment(value, name);
      sections.push({
        name: symbol.name,
        kind: "zero",
        bytes: new Uint8Array(size),
        alignment,
        relocations: [],
      });
    } else if (section === SHN.ABS || section < file.sections.length) {
      const where = section === SHN.ABS ? {} : { section, size: size || undefined };
      symbols.push({ name: symbol.name, binding, offset: value, ...where });
    } else {
      throw damaged(name, `the symbol "${symbol.name}" is in no section`);
    }
  }
  return { name, sections, symbols };
}

function refuseUnsupported(file: ElfFile, name: string): void {
  const refusal = (what: string): LinkError =>
    new LinkError(`${name}: ${what}\n  hint: build it with arm-none-eabi-gcc -c ${GCC_TARGET.join(" ")}`);
  const hasSection = (test: (section: ElfSection) => unknown): boolean => file.sections.some(test);
  if (file.type !== ET_REL) throw refusal("this is a linked program, not an object");
  if (file.symbols.some((symbol) => /^\$t(\.|$)/.test(symbol.name))) throw refusal("it holds Thumb code");
  if (passesFloatsInIntegerRegisters(file)) throw refusal("it passes floating point in integer registers");
  if (hasSection(({ type }) => type === SHT.RELA)) throw refusal("it has RELA relocations");
  if (hasSection(({ type }) => type === SHT.INIT_ARRAY)) {
    throw new LinkError(`${name}: it has constructors, which nothing would run; call them from the program`);
  }
  if (hasSection(({ flags }) => flags & SHF.TLS))
    throw new LinkError(`${name}: it has thread-local variables`);
  const zeroed = file.sections.reduce((sum, { type, size }) => sum + (type === SHT.NOBITS ? size : 0), 0);
  const common = file.symbols.reduce(
    (sum, { section, size }) => sum + (section === SHN.COMMON ? size : 0),
    0,
  );
  if (zeroed + common > STATIC_LIMIT)
    throw new LinkError(`${name}: it has over ${STATIC_LIMIT >> 20} MB of variables`);
}

function kindOf({ name, type, flags }: ElfSection, hasPlainDwarf: boolean): SectionKind | undefined {
  if (!(flags & SHF.ALLOC)) {
    // We describe frames ourselves, and an index of addresses that lacked ours would mislead.
    const isWanted = name.startsWith(".debug_") && name !== ".debug_frame" && name !== ".debug_aranges";
    return isWanted && hasPlainDwarf && type === SHT.PROGBITS ? "debug" : undefined;
  }
  if (type === SHT.NOBITS) return "zero";
  if (type !== SHT.PROGBITS) return undefined;
  if (flags & SHF.EXECINSTR) return "code";
  return flags & SHF.WRITE ? "data" : "constant";
}

function checkedAlignment(alignment: number, name: string): number {
  const isPowerOfTwo = alignment > 0 && (alignment & (alignment - 1)) === 0;
  if (!isPowerOfTwo || alignment > 256 * PAGE_SIZE) throw damaged(name, `an alignment of ${alignment}`);
  return alignment;
}

function readRelocations(table: ElfSection, section: ElfSection, file: ElfFile, name: string): Relocation[] {
  const relocations: Relocation[] = [];
  const entries = viewOf(table.bytes);
  const contents = viewOf(section.bytes);
  for (let entry = 0; entry + 8 <= table.size; entry += 8) {
    const offset = entries.getUint32(entry, true);
    const type = entries.getUint8(entry + 4);
    const symbol = file.symbols[entries.getUint32(entry + 4, true) >>> 8];
    const kind = relocationKinds[type];
    if (kind === null) continue;
    if (!kind) {
      throw new LinkError(
        `${name}: relocation type ${type} is not supported\n  hint: build it without -fPIC`,
      );
    }
    // A local name may stand twice in one file, so such a target is given by its section.
    const isLocal = symbol?.binding === "local" && symbol.section !== SHN.ABS;
    if (!symbol || offset + 4 > section.bytes.length || (isLocal && !file.sections[symbol.section])) {
      throw damaged(name, `a relocation in ${section.name} leads nowhere`);
    }
    const addend = addendIn(contents.getInt32(offset, true), kind) + (isLocal ? symbol.value : 0);
    relocations.push({ offset, kind, target: isLocal ? symbol.section : symbol.name, addend });
  }
  return relocations;
}

/** ARM's objects keep the addend in the field that is relocated. */
function addendIn(word: number, kind: RelocationKind): number {
  if (kind === "branch") return ((word << 8) >> 6) + 8;
  if (kind === "movw" || kind === "movt") return (((word & 0xf0000) << 12) >> 16) | (word & 0xfff);
  return word;
}

/** A function starts at each global label and each label typed as one. Its lines are in the object's own DWARF. */
function functionsOf(section: ElfSection, symbols: readonly ElfSymbol[], file: string): FunctionRecord[] {
  const inOrder = symbols.filter(({ value }) => value < section.size).sort((a, b) => a.value - b.value);
  const functions: (Omit<FunctionRecord, "size" | "data"> & {
    size: number;
    data: { offset: number; size: number }[];
  })[] = [];
  for (const symbol of inOrder) {
    const { name, value: offset } = symbol;
    const last = functions.at(-1);
    if (isMapping(symbol)) {
      const open = last?.data.at(-1);
      if (last && open) open.size = Math.min(open.size, offset - last.offset - open.offset);
      if (last && name.startsWith("$d"))
        last.data.push({ offset: offset - last.offset, size: section.size - offset });
    } else if ((symbol.type === STT.FUNC || symbol.binding !== "local") && offset % 4 === 0) {
      if (last?.offset === offset) continue;
      if (last) last.size = offset - last.offset;
      const lines = [{ offset: 0, site: { functionName: name, file, line: 0, column: 0 } }];
      functions.push({ name, offset, size: section.size - offset, lines, data: [] });
    }
  }
  return functions.map((record) => ({
    ...record,
    data: record.data
      .filter(({ offset }) => offset < record.size)
      .map(({ offset, size }) => ({ offset, size: Math.min(size, record.size - offset) })),
  }));
}
