import { join } from "node:path";
import { CSV_FILE, writeGradebook } from "../course/grade/gradebook.ts";
import type { Gradebook } from "../course/grade/results.ts";
import { printable } from "./report.ts";

/** Writes a gradebook, and sums it up. */
export async function publish(book: Gradebook, output: string): Promise<void> {
  const aside = await writeGradebook(output, book);
  if (aside) console.log(`${CSV_FILE} had been edited, so that one is kept as ${aside}`);
  for (const { student, status, verification } of book.students) {
    if (status !== "graded") console.log(printable(`${student}: ${status}`));
    else if (verification === "differs")
      console.log(printable(`${student}: the image is not what the sources give`));
  }
  console.log(
    `${join(output, CSV_FILE)}: ${book.students.length} student(s). Open ${join(output, "index.html")}`,
  );
  if (book.students.some(({ status }) => status === "not graded")) {
    throw new Error(
      "Some submissions could not be graded; their pages say why. Grading again retries just those.",
    );
  }
}
