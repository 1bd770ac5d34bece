import { existsSync } from "node:fs";
import { ArchiveError } from "../course/archive.ts";
import { Rebuilder } from "../course/rebuild/index.ts";
import { readSubmission } from "../course/submission.ts";
import { judge } from "../course/verify.ts";
import { printable } from "./report.ts";
import { exitOnSignals } from "./signals.ts";

export async function verifyCommand(archive: string): Promise<void> {
  if (!existsSync(archive)) throw new Error(`${archive}: there is no such file`);
  exitOnSignals();
  const rebuilder = new Rebuilder();
  try {
    const submission = await readSubmission(archive);
    const { kind, notes } = judge(
      submission,
      submission.hasSources ? await rebuilder.rebuild(submission) : undefined,
    );
    const text = `${archive}: ${notes.join("\n")}`;
    if (kind !== "verified") throw new Error(text);
    console.log(printable(text));
  } catch (error) {
    throw error instanceof ArchiveError ? new Error(`${archive}: ${error.message}`) : error;
  } finally {
    rebuilder.close();
  }
}
