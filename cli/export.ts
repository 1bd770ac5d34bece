import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Site } from "../course/class/sites.ts";
import { readGradebook } from "../course/report/gradebook.ts";
import { feedbackNames, feedbackOf, uploadFor } from "../course/report/uploads.ts";
import { writeWhole } from "../project/files.ts";
import { publish, say } from "./publish.ts";

export async function exportCommand(
  folder: string,
  options: { site?: Site; column?: string },
): Promise<void> {
  const book = await publish(await readGradebook(folder), folder);
  const feedback = join(folder, "export", "feedback");
  // A file from an earlier export would give a mark that no longer stands.
  await rm(join(folder, "export"), { recursive: true, force: true });
  let count = 0;
  for (const student of book.students) {
    for (const flag of student.final.flags) say(`${student.student}: ${flag}`);
    if (student.final.mark === null) continue;
    const page = await feedbackOf(folder, book.rubric, student);
    for (const name of feedbackNames(student)) {
      await writeWhole(join(feedback, name), page);
      count++;
    }
  }
  if (count > 0) say(`${feedback}: ${count} file(s)`);

  const open = book.students.filter(({ final }) => final.mark === null).map(({ student }) => student);
  const problems =
    open.length > 0 ? [`Left out, until \`drupe mark\` settles their marks: ${open.join(", ")}`] : [];
  const site = options.site ?? book.students.find(({ entrant }) => entrant?.site)?.entrant!.site;
  if (site) {
    const upload = uploadFor(site, book, options.column);
    const file = join(folder, "export", `${site}.csv`);
    await writeWhole(file, upload.csv);
    say(`${file}: ${upload.count} mark(s)`);
    if (site === "moodle" && book.headings.length === 0)
      say(
        "If Moodle took this work in groups, do not upload that: grade again with its worksheet as the --roster.",
      );
    problems.push(...upload.problems);
  }
  if (book.absent.length > 0) say(`No submission, and so no mark: ${book.absent.join("; ")}`);
  if (problems.length > 0) throw new Error(problems.join("\n"));
}
