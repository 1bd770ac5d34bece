// Reads the sections and symbols of a 32-bit ARM ELF file. The file may be damaged or hostile.

import { viewOf } from "../byte-writer.ts";
import { LinkError } from "../object.ts";
import * as elf from "./format.ts";
import type { ElfSection, ElfSymbol } from "./format.ts";

export interface ElfFile {
  readonly type: number;
  readonly sections: readonly ElfSection[];
  readonly symbols: readonly ElfSymbol[];
}

const LONGEST_NAME = 4096;

export function damaged(fileName: string, what: string): LinkError {
  return new LinkError(`${fileName}: the ELF file is damaged: ${what}`);
}

export function readElf(bytes: Uint8Array, fileName: string): ElfFile {
  const view = viewOf(bytes);
  if (bytes.length < elf.HEADER_SIZE || view.getUint32(0, true) !== elf.ELF_MAGIC) {
    throw new LinkError(`${fileName}: this is not an ELF file`);
  }
  if (
    bytes[4] !== elf.CLASS_32 ||
    bytes[5] !== elf.LITTLE_ENDIAN ||
    view.getUint16(18, true) !== elf.EM_ARM
  ) {
    throw new LinkError(`${fileName}: this is not for 32-bit ARM; build it with arm-none-eabi-gcc`);
  }

  const slice = (offset: number, size: number): Uint8Array => {
    if (offset + size > bytes.length) throw damaged(fileName, "a part of it lies past its end");
    return bytes.subarray(offset, offset + size);
  };
  const textAt = (table: Uint8Array | undefined, offset: number): string => {
    const rest = table?.subarray(offset, offset + LONGEST_NAME);
    const length = rest?.indexOf(0) ?? -1;
    if (length < 0) throw damaged(fileName, "a name lies outside its string table");
    return new TextDecoder().decode(rest!.subarray(0, length));
  };

  const headers = Array.from({ length: view.getUint16(48, true) }, (_, index) => {
    const header = viewOf(
      slice(view.getUint32(32, true) + index * elf.SECTION_HEADER_SIZE, elf.SECTION_HEADER_SIZE),
    );
    const [nameOffset, type, flags, address, offset, size, link, info, alignment] = Array.from(
      { length: 9 },
      (_, field) => header.getUint32(4 * field, true),
    );
    const contents = type === elf.SHT.NOBITS ? new Uint8Array() : slice(offset, size);
    return { nameOffset, type, flags, address, size, link, info, alignment, bytes: contents };
  });
  if (headers.reduce((sum, header) => sum + header.bytes.length, 0) > bytes.length) {
    throw damaged(fileName, "its sections overlap");
  }
  const sectionNames = headers[view.getUint16(50, true)]?.bytes;
  const sections = headers.map(({ nameOffset, ...rest }) => ({
    ...rest,
    name: textAt(sectionNames, nameOffset),
  }));

  const table = sections.find(({ type }) => type === elf.SHT.SYMTAB);
  const symbols: ElfSymbol[] = [];
  for (let offset = 0; table && offset + elf.SYMBOL_SIZE <= table.size; offset += elf.SYMBOL_SIZE) {
    const entry = viewOf(table.bytes.subarray(offset));
    symbols.push({
      name: textAt(sections[table.link]?.bytes, entry.getUint32(0, true)),
      value: entry.getUint32(4, true),
      size: entry.getUint32(8, true),
      type: entry.getUint8(12) & 15,
      binding: elf.BINDINGS[entry.getUint8(12) >> 4] ?? "global",
      section: entry.getUint16(14, true),
    });
  }
  return { type: view.getUint16(16, true), sections, symbols };
}

export interface FunctionSymbol {
  readonly name: string;
  readonly address: number;
  readonly size: number;
}

/** The functions of a `kernel.elf`, in order of address. */
export function readFunctions(bytes: Uint8Array, fileName: string): FunctionSymbol[] {
  return readElf(bytes, fileName)
    .symbols.filter(({ type }) => type === elf.STT.FUNC)
    .map(({ name, value, size }) => ({ name, address: value, size }))
    .sort((a, b) => a.address - b.address);
}
