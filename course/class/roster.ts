// Reads a class list: Canvas's gradebook export, Moodle's grading worksheet, D2L's grades export, or a CSV of one's own.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "csv-parse/sync";
import { readFileSync, statSync } from "node:fs";

export interface Person {
  readonly name: string;
  /** The number that the site has in its files' names. */
  readonly id?: string;
  /** Whatever else stands for them, such as a user name. */
  readonly logins: readonly string[];
  readonly team?: string;
  readonly submitted?: string;
  readonly extension?: string;
  /** The cells that a site wants back with a mark, by their headings in lower case. */
  readonly cells: Readonly<Record<string, string>>;
}

export interface Roster {
  readonly people: readonly Person[];
  readonly headings: readonly string[];
}

const LARGEST_ROSTER = 16 << 20;

const COLUMNS = {
  id: /^(id|identifier|canvas_user_id)$/,
  name: /^(student|full name|name)$/,
  first: /^first name$/,
  last: /^(last name|surname)$/,
  login:
    /^(orgdefinedid|username|sis user id|sis login id|login_id|user_id|id number|student id|email( address)?)$/,
  team: /^(team|group)([ _]name)?$|(teams|groups)$/,
  submitted: /^(submitted|last modified \(submission\))$/,
  extension: /^extension$/,
  returned:
    /^(student|id|sis user id|sis login id|section|identifier|last modified \(grade\)|orgdefinedid|username)$/,
};

/** A spreadsheet saves with commas, semicolons or tabs, by the country that it is in. */
export function readTable(file: string): string[][] {
  const status = statSync(file, { throwIfNoEntry: false });
  if (!status?.isFile()) throw new Error(`${file}: there is no such file`);
  if (status.size > LARGEST_ROSTER) throw new Error(`${file} is over ${LARGEST_ROSTER >> 20} MB`);
  const text = legacyHookDecode(readFileSync(file)).normalize();
  if (text.includes("\0")) throw new Error(`${file} is not a CSV file. Save it as one.`);
  try {
    const options = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true };
    const rows: string[][] = parse(text, {
      ...options,
      delimiter: /[,;\t]/.exec(text)?.[0] ?? ",",
      record_delimiter: ["\r\n", "\n", "\r"],
    });
    return rows.map((row) => row.map((cell) => cell.trim()));
  } catch (cause) {
    throw new Error(`${file}: ${(cause as Error).message}`, { cause });
  }
}

export function readRoster(file: string): Roster {
  const [headings = [], ...rows] = readTable(file);
  const lower = headings.map((heading) => heading.toLowerCase());
  const { id, name, last, login } = COLUMNS;
  if (!lower.some((heading) => [id, name, last, login].some((column) => column.test(heading))))
    throw new Error(`${file}: its first row must name a column such as "id", "name" or "username".`);

  const people = rows.flatMap((row): Person[] => {
    // Moodle writes a dash for nothing, and D2L puts a # before ids.
    const all = (column: RegExp): string[] =>
      row
        .filter((cell, index) => column.test(lower[index] ?? "") && !/^-?$/.test(cell))
        .map((cell) => cell.replace(/^#/, ""));
    const [identifier, logins] = [all(id).at(0), all(login)];
    const fullName = all(name)[0] ?? [...all(COLUMNS.first), ...all(last)].join(" ");
    // Canvas has rows about its columns.
    if (!(identifier ?? logins[0] ?? fullName) || fullName === "Points Possible") return [];
    const person = {
      name: fullName || (identifier ?? logins[0]),
      id: identifier?.replace(/^Participant /i, ""),
      logins,
      team: all(COLUMNS.team).find((team) => team !== "Default group"),
      submitted: all(COLUMNS.submitted).at(0),
      extension: all(COLUMNS.extension).at(0),
      cells: Object.fromEntries(
        lower.flatMap((heading, index) =>
          COLUMNS.returned.test(heading) ? [[heading, row[index] ?? ""]] : [],
        ),
      ),
    };
    return [person];
  });
  return { people, headings };
}

/** Letter case, accents and punctuation make no difference to a name. */
const wordsOf = (name: string): string[] =>
  name
    .normalize("NFD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Each name in a class is compared with all the others. */
const forms = new Map<string, { joined: string; sorted: string }>();

function formsOf(name: string): { joined: string; sorted: string } {
  if (!forms.has(name))
    forms.set(name, { joined: wordsOf(name).join(""), sorted: wordsOf(name).sort().join(" ") });
  return forms.get(name)!;
}

/** Whether two names are one, though one may have the family name first, or be run together as Canvas does. */
export function isSameName(first: string, second: string): boolean {
  const [a, b] = [formsOf(first), formsOf(second)];
  return a.joined !== "" && (a.joined === b.joined || a.sorted === b.sorted);
}
