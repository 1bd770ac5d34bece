import { ByteWriter } from "../byte-writer.ts";
import * as elf from "./format.ts";
import type { ElfSection, ElfSymbol } from "./format.ts";

const EABI_5_HARD_FLOAT = 0x05000400;
const PT_LOAD = 1;
const READ_WRITE_EXECUTE = 7;

export function unloadedSection(name: string, type: number, bytes: Uint8Array): ElfSection {
  return { name, type, flags: 0, address: 0, size: bytes.length, alignment: 1, bytes };
}

/** An executable with one segment, `image`, in which the loaded sections lie. */
export function writeExecutable(
  image: Uint8Array,
  start: number,
  given: readonly ElfSection[],
  symbols: readonly ElfSymbol[],
): Uint8Array {
  const names = new ByteWriter().u8(0);
  const nameOffset = (name: string): number => {
    const offset = names.length;
    names.text(name);
    return offset;
  };

  const locals = symbols.filter(({ binding }) => binding === "local");
  const table = new ByteWriter().u32(0, 0, 0, 0);
  for (const symbol of [...locals, ...symbols.filter(({ binding }) => binding !== "local")]) {
    table.u32(nameOffset(symbol.name), symbol.value, symbol.size);
    table.u8((elf.BINDINGS.indexOf(symbol.binding) << 4) | symbol.type, 0).u16(symbol.section);
  }

  // One string table serves the symbols and the sections. It comes last.
  const namesIndex = given.length + 2;
  const sections: ElfSection[] = [
    ...given,
    {
      ...unloadedSection(".symtab", elf.SHT.SYMTAB, table.finish()),
      link: namesIndex,
      info: locals.length + 1,
      entrySize: elf.SYMBOL_SIZE,
      alignment: 4,
    },
  ];
  const sectionNames = [...sections.map(({ name }) => name), ".strtab"].map(nameOffset);
  sections.push(unloadedSection(".strtab", elf.SHT.STRTAB, names.finish()));

  const bodyOffset = elf.HEADER_SIZE + elf.PROGRAM_HEADER_SIZE;
  const body = new ByteWriter().bytes(image);
  const headers = new ByteWriter().bytes(new Uint8Array(elf.SECTION_HEADER_SIZE));
  sections.forEach((section, index) => {
    const isLoaded = (section.flags & elf.SHF.ALLOC) !== 0;
    const offset = isLoaded ? Math.min(section.address - start, image.length) : body.length;
    if (!isLoaded) body.bytes(section.bytes).align(4);
    headers.u32(sectionNames[index], section.type, section.flags, section.address, bodyOffset + offset);
    headers.u32(
      section.size,
      section.link ?? 0,
      section.info ?? 0,
      section.alignment,
      section.entrySize ?? 0,
    );
  });

  const memorySize = Math.max(...given.map(({ address, size }) => (address ? address + size : 0))) - start;
  return new ByteWriter()
    .u32(elf.ELF_MAGIC)
    .u8(elf.CLASS_32, elf.LITTLE_ENDIAN, 1)
    .align(16)
    .u16(elf.ET_EXEC, elf.EM_ARM)
    .u32(1, start, elf.HEADER_SIZE, bodyOffset + body.length, EABI_5_HARD_FLOAT)
    .u16(
      elf.HEADER_SIZE,
      elf.PROGRAM_HEADER_SIZE,
      1,
      elf.SECTION_HEADER_SIZE,
      sections.length + 1,
      namesIndex,
    )
    .u32(PT_LOAD, bodyOffset, start, start, image.length, memorySize, READ_WRITE_EXECUTE, 4)
    .bytes(body.finish())
    .bytes(headers.finish())
    .finish();
}
