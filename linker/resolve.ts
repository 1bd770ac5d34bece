// Gives each reference its definition, and finds the sections that the program can reach.

import { BOOT_SECTION } from "./memory-map.ts";
import { LinkError, RUNTIME_PREFIX } from "./object.ts";
import type { ObjectFile, Relocation, Section, SymbolDefinition } from "./object.ts";

/** A section on its way through the linker. */
export interface Piece {
  readonly object: ObjectFile;
  readonly section: Section;
  /** The target of each of the section's relocations. Empty until the piece is reached. */
  targets: readonly Target[];
  /** Undefined until it is placed, and for good if it is dropped. */
  address?: number;
}

/** An offset in a piece or from address 0, or the name of a symbol of the memory map. */
export type Target = { readonly piece?: Piece; readonly offset: number } | string;

export interface Definition {
  readonly object: ObjectFile;
  readonly symbol: SymbolDefinition;
  readonly piece?: Piece;
  readonly offset: number;
}

export interface Resolution {
  /** What is reached, and all debugging sections, in the order given. */
  readonly pieces: readonly Piece[];
  readonly definitions: readonly Definition[];
}

export function resolve(objects: readonly ObjectFile[], provided: ReadonlySet<string>): Resolution {
  const errors = new Map<string, string>();
  const globals = new Map<string, Definition>();
  const definitions: Definition[] = [];
  const scopes = new Map<ObjectFile, { pieces: Piece[]; locals: Map<string, Definition> }>();

  for (const object of objects) {
    const pieces = object.sections.map((section): Piece => ({ object, section, targets: [] }));
    const locals = new Map<string, Definition>();
    scopes.set(object, { pieces, locals });
    for (const symbol of object.symbols) {
      const { name, binding, section, offset } = symbol;
      const definition = {
        object,
        symbol,
        offset,
        piece: section === undefined ? undefined : pieces[section],
      };
      const earlier = globals.get(name);
      if (binding === "local") {
        locals.set(name, definition);
        definitions.push(definition);
      } else if (provided.has(name)) {
        errors.set(name, `${object.name}: duplicate symbol "${name}": the linker defines it`);
      } else if (!earlier || (earlier.symbol.binding === "weak" && binding === "global")) {
        globals.set(name, definition);
      } else if (binding === "global") {
        errors.set(name, duplicateMessage(name, earlier.object, object));
      }
    }
  }

  const targetOf = (piece: Piece, relocation: Relocation): Target => {
    const { pieces, locals } = scopes.get(piece.object)!;
    const name = relocation.target;
    if (typeof name === "number") return { piece: pieces[name], offset: 0 };
    const definition = locals.get(name) ?? globals.get(name);
    if (!definition && !provided.has(name) && piece.section.kind !== "debug" && !errors.has(name)) {
      errors.set(name, undefinedMessage(name, placeOf(piece, relocation.offset), definitions));
    }
    return definition ?? name;
  };

  const all = [...scopes.values()].flatMap(({ pieces }) => pieces);
  const reached = new Set(
    all.filter(({ section }) => section.address !== undefined || section.name === BOOT_SECTION),
  );
  for (const piece of all) if (piece.section.kind === "debug") reached.add(piece);
  for (const piece of reached) {
    piece.targets = piece.section.relocations.map((relocation) => targetOf(piece, relocation));
    if (piece.section.kind === "debug") continue;
    for (const target of piece.targets)
      if (typeof target !== "string" && target.piece) reached.add(target.piece);
  }

  if (errors.size > 0) throw new LinkError([...errors.values()].join("\n"));
  return {
    pieces: all.filter((piece) => reached.has(piece)),
    definitions: [...definitions, ...globals.values()],
  };
}

/** The source place of an offset, as closely as it is known. */
export function placeOf({ object, section }: Piece, offset: number): string {
  const owner = section.functions?.findLast((record) => record.offset <= offset);
  const site = owner?.lines.findLast((line) => owner.offset + line.offset <= offset)?.site;
  return site?.line ? `${site.file}:${site.line}:${site.column}` : object.name;
}

function duplicateMessage(name: string, first: ObjectFile, second: ObjectFile): string {
  const [other, blamed] = second.name.startsWith(RUNTIME_PREFIX) ? [second, first] : [first, second];
  return (
    `${blamed.name}: duplicate symbol "${name}": ${other.name} defines it too\n` +
    "  hint: rename one of them, or keep it to its file (`static` in C, no `.global` in assembly)"
  );
}

function undefinedMessage(name: string, place: string, locals: readonly Definition[]): string {
  const hidden = locals.find(({ object, symbol }) => symbol.name === name && /\.[cso]$/i.test(object.name));
  const hint = hidden
    ? `${hidden.object.name} keeps it to itself: add \`.global ${name}\` in assembly, or drop \`static\` in C`
    : "define it in a .s, .c or .o file of the project, or as an exported function tagged @native";
  return `${place}: undefined symbol "${name}"\n  hint: ${hint}`;
}
