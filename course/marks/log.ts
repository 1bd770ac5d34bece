// The marks and comments that people give, one to a line of a file that is only ever added to. So a kill loses at
// most the line being written, and two markers' files are merged by taking the lines of both.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";

export const MARKS_FILE = "marks.jsonl";

/** Of a rubric's line, or else of the whole submission. */
const FIELDS = ["points", "comment", "penalty", "cap"] as const;

export const changeSchema = z.object({
  student: z.string(),
  field: z.enum(FIELDS),
  line: z.string().optional(),
  /** Null takes a mark or a comment away. */
  value: z.union([z.number().min(0), z.string(), z.null()]),
});

const entrySchema = changeSchema.extend({
  version: z.literal(1),
  id: z.string(),
  /** The entries that its marker saw and changed. Two that do not know of each other may disagree. */
  replaces: z.array(z.string()),
  marker: z.string(),
  at: z.string(),
  /** The hash of the submission that was looked at. */
  submission: z.string().optional(),
});

export type Change = z.infer<typeof changeSchema>;
export type Entry = z.infer<typeof entrySchema>;

export function readEntries(file: string): Entry[] {
  if (!existsSync(file)) return [];
  return legacyHookDecode(readFileSync(file))
    .split(/\r\n?|\n/)
    .flatMap((text, index) => {
      let written: { version?: number };
      try {
        written = JSON.parse(text);
      } catch {
        // A kill can leave the start of a line. Git's marks of a conflict are harmless too.
        if (/^\s*$|^[{\0<=>|]/.test(text)) return [];
        written = {};
      }
      const { data } = entrySchema.safeParse(written);
      if (data) return [data];
      const why =
        (written?.version ?? 0) > 1
          ? "was written by a later drupe"
          : "is not a mark that `drupe mark` wrote";
      throw new Error(`${file}:${index + 1}: this line ${why}`);
    });
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

export class MarkLog {
  private readonly ids = new Set<string>();
  private readonly replaced = new Set<string>();
  private readonly byStudent = new Map<string, Entry[]>();
  /** The bytes that it has read or written. */
  private size: number;

  constructor(private readonly file: string) {
    this.size = sizeOf(file);
    for (const entry of readEntries(file)) this.note(entry);
  }

  /** Whether something else has added to the file. */
  get isStale(): boolean {
    return sizeOf(this.file) !== this.size;
  }

  get students(): string[] {
    return [...this.byStudent.keys()].filter((student) =>
      this.standing([student]).some(({ value }) => value !== null),
    );
  }

  /** The entries for these students that no other has replaced, oldest first. */
  standing(students: readonly string[]): Entry[] {
    return students
      .flatMap((student) => this.byStudent.get(student) ?? [])
      .filter(({ id }) => !this.replaced.has(id))
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  }

  /** It is on the disk when this returns. `aliases` are the student's other names. */
  record(change: Change, marker: string, aliases: readonly string[], submission?: string): void {
    const replaces = this.standing([change.student, ...aliases])
      .filter(({ field, line }) => field === change.field && line === change.line)
      .map(({ id }) => id);
    this.add([
      { version: 1, ...change, marker, at: new Date().toISOString(), id: randomUUID(), replaces, submission },
    ]);
  }

  /** Leaves out those that it has already. */
  add(entries: readonly Entry[]): void {
    const fresh = entries.filter(({ id }) => !this.ids.has(id));
    if (fresh.length === 0) return;
    mkdirSync(dirname(this.file), { recursive: true });
    // Each starts a new line, in case the last was cut short.
    const text = fresh.map((entry) => `\n${JSON.stringify(entry)}`).join("");
    appendFileSync(this.file, text, { flush: true });
    this.size += Buffer.byteLength(text);
    for (const entry of fresh) this.note(entry);
  }

  private note(entry: Entry): void {
    if (this.ids.has(entry.id)) return;
    this.ids.add(entry.id);
    for (const id of entry.replaces) this.replaced.add(id);
    if (!this.byStudent.get(entry.student)?.push(entry)) this.byStudent.set(entry.student, [entry]);
  }
}
