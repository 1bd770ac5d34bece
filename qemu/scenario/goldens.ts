import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../errors.ts";
import { Picture } from "../screen/picture.ts";

/** QEMU's largest screen. */
const MOST_PIXELS = 3840 * 2560;
const PNG_WIDTH = 16;
const PNG_HEIGHT = 20;
const PNG_INTERLACE = 28;

/** A folder of golden pictures. Scenarios that share one of them must agree on it, even while updating. */
export class Goldens {
  /** The files that have been written. */
  readonly written: string[] = [];
  private readonly pictures = new Map<string, Picture | undefined>();
  private readonly recorded = new Set<string>();

  constructor(private readonly folder: string) {}

  pathOf(name: string): string {
    return join(this.folder, `${name.replace(/\.png$/i, "")}.png`);
  }

  read(name: string): Picture | undefined {
    const path = this.pathOf(name);
    if (!this.pictures.has(path)) this.pictures.set(path, existsSync(path) ? readPng(path) : undefined);
    return this.pictures.get(path);
  }

  /** Only the first picture that is offered for a name is kept. */
  record(name: string, picture: Picture): void {
    const path = this.pathOf(name);
    if (this.recorded.has(path)) return;
    this.recorded.add(path);
    if (this.holds(name, picture)) return;
    mkdirSync(this.folder, { recursive: true });
    writeFileAtomic.sync(path, picture.png(), { fsync: false });
    this.pictures.set(path, picture);
    this.written.push(path);
  }

  private holds(name: string, picture: Picture): boolean {
    try {
      return this.read(name)?.equals(picture) ?? false;
    } catch {
      return false;
    }
  }
}

/** A small file can claim any size, and pngjs unpacks an interlaced one without limit. */
function isScreenSized(file: Buffer): boolean {
  const pixels = file.readUInt32BE(PNG_WIDTH) * file.readUInt32BE(PNG_HEIGHT);
  return pixels > 0 && pixels <= MOST_PIXELS && file[PNG_INTERLACE] === 0;
}

function readPng(path: string): Picture {
  const file = statSync(path).size <= 8 * MOST_PIXELS ? readFileSync(path) : undefined;
  try {
    if (file && isScreenSized(file)) return Picture.fromPng(file);
  } catch {}
  throw new InputError(`${path} is not a plain PNG picture of a screen. Record it again with --update.`);
}
