// Marks one submission: reads it, rebuilds it, and runs each line of the rubric on the image.

import { basename } from "node:path";
import { IMAGE_FILE } from "../../project/entry.ts";
import { chooseBoard } from "../../qemu/choose/board.ts";
import { InputError, UnrunnableError } from "../../qemu/errors.ts";
import { ArchiveError, type Files } from "../archive.ts";
import { findPrebuilt, type Prebuilt } from "../prebuilt.ts";
import type { Rebuilder } from "../rebuild/index.ts";
import { readSubmission, type Submission } from "../submission.ts";
import { judge } from "../verify.ts";
import { LineMarker, type Candidate } from "./lines.ts";
import { sumOf, type LineResult, type StudentResult } from "./results.ts";
import type { Rubric } from "./rubric.ts";
import { packSources, PLAYED_IMAGE, SOURCES_FILE } from "./sources.ts";

export interface Marking extends Omit<StudentResult, "student" | "key"> {
  /** For the student's folder: the frames that the lines name, and what a person needs to read and play it. */
  readonly files: Files;
}

type Outline = Pick<Marking, "status" | "verification" | "chosen" | "notes" | "cap">;

function summed(rubric: Rubric, outline: Outline, lines: LineResult[], files: Files = new Map()): Marking {
  const cap = outline.cap ?? Infinity;
  const open = rubric.lines.filter((_, index) => lines[index].points === null);
  const total = Math.min(sumOf(lines), cap);
  const pointsLeftForAPerson = Math.min(sumOf(open), sumOf([{ points: cap }, { points: -total }]));
  return { ...outline, total, pointsLeftForAPerson, lines, files };
}

/** For a submission that gave no image to run. */
function notRun(rubric: Rubric, outline: Outline): Marking {
  const lines = rubric.lines.map(({ runs }) => ({
    points: runs.length > 0 ? 0 : null,
    frames: [],
  }));
  return summed(rubric, { ...outline, cap: rubric.caps.doesNotCompile }, lines);
}

/** For a submission that drupe cannot run, through no fault of the student's. */
function leftForAPerson(rubric: Rubric, outline: Omit<Outline, "status">): Marking {
  const lines = rubric.lines.map(() => ({ points: null, frames: [] }));
  return summed(rubric, { ...outline, status: "for a person" }, lines);
}

/** For a fault that is not the student's. The next run tries again. */
export function unmarked(rubric: Rubric, why: string): Marking {
  return { ...leftForAPerson(rubric, { notes: [why] }), status: "not graded" };
}

export async function markSubmission(rubric: Rubric, path: string, rebuilder: Rebuilder): Promise<Marking> {
  try {
    const submission = await readSubmission(path);
    const marking = await markProgram(rubric, submission, rebuilder);
    return { ...marking, files: new Map([...marking.files, [SOURCES_FILE, packSources(submission.files)]]) };
  } catch (error) {
    if (!(error instanceof ArchiveError)) throw error;
    return notRun(rubric, { status: "bad archive", notes: [`Not run: ${error.message}.`] });
  }
}

async function markProgram(rubric: Rubric, submission: Submission, rebuilder: Rebuilder): Promise<Marking> {
  const rebuilt = submission.hasSources
    ? await rebuilder.rebuild(submission, rubric.replacements)
    : undefined;
  if (rebuilt && "error" in rebuilt && rebuilt.isDrupesFault) return unmarked(rubric, rebuilt.error);
  const verdict = judge(submission, rebuilt);
  const outline: Omit<Outline, "status"> = { verification: verdict.kind, notes: [...verdict.notes] };
  if (rebuilt && "error" in rebuilt) {
    if (verdict.kind === "another build") return leftForAPerson(rubric, outline);
    return notRun(rubric, { ...outline, status: "does not compile" });
  }
  if (verdict.kind === "differs" || verdict.kind === "another build")
    outline.notes.push("The marks are for the sources, not for the image handed in.");

  let program: Prebuilt | undefined;
  try {
    program = rebuilt
      ? { file: IMAGE_FILE, image: rebuilt.finalImage, elf: rebuilt.finalElf, notes: [] }
      : findPrebuilt(submission.files, rubric.board);
    const { file, image, elf, notes } = program;
    outline.notes.push(...notes);
    const board = rubric.board ?? (await chooseBoard(image, elf));
    outline.chosen = { file, board };
    const marking = await markImage(rubric, outline, {
      image,
      elf,
      board,
      isRebuilt: !!rebuilt,
      replaced: rebuilt?.replaced ?? [],
    });
    if (cannotReadReplacement(rubric, marking, submission.files, rebuilt?.replaced ?? []))
      return markProgram({ ...rubric, replacements: new Map() }, submission, rebuilder);
    const files = new Map([...marking.files, [PLAYED_IMAGE, rebuilt?.image ?? image]]);
    files.set("wiring.txt", submission.files.get("wiring.txt") ?? Buffer.from(rubric.wiring ?? ""));
    return { ...marking, files };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const reason = program ? `${program.file} cannot be run: ${error.message}` : error.message;
    if (!(error instanceof UnrunnableError)) throw new ArchiveError(reason.replace(/\.$/, ""));
    return leftForAPerson(rubric, { ...outline, notes: [reason, ...outline.notes] });
  }
}

/**
 * Whether a game's own file seems to be in another format than the one that replaced it: it lacks a sign that the
 * rubric's has, and no line that needs the file has earned anything.
 */
function cannotReadReplacement(
  rubric: Rubric,
  { lines }: Marking,
  files: Files,
  replaced: readonly string[],
): boolean {
  return replaced.some((name) => {
    const own = [...files].find(([path]) => basename(path).toLowerCase() === name.toLowerCase())?.[1] ?? [];
    const signs = new Set([...own, ...Buffer.from("0123456789 \t\r\n")]);
    const needing = lines.filter((_, index) => rubric.lines[index].needs === name);
    const isUnlike = rubric.replacements.get(name)!.some((byte) => !signs.has(byte));
    return isUnlike && needing.length > 0 && needing.every(({ points }) => !points);
  });
}

async function markImage(
  rubric: Rubric,
  outline: Omit<Outline, "status">,
  candidate: Candidate,
): Promise<Marking> {
  const marker = new LineMarker(rubric, candidate);
  const lines = await marker.markAll();
  const { mishap } = marker;
  if (mishap) outline.notes.push(mishap.message);
  const doesNothing = marker.hasRun && !marker.mayHaveText && lines.every(({ points }) => !points);
  const status = mishap?.kind ?? (doesNothing ? "does nothing" : "graded");
  const cap = doesNothing ? rubric.caps.doesNothing : undefined;
  return summed(rubric, { ...outline, status, cap }, lines, marker.pictures);
}
