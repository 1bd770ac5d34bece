// Seconds for each submission that `drupe grade` takes on classes of mazes. Each is rebuilt twice and played in full.
// Other class sizes can be given as arguments: `make bench-class` grades 20 and 200.
import { execaNode } from "execa";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { Gradebook } from "../../course/grade/results.ts";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [4, 20];
const folder = mkdtempSync(join(tmpdir(), "drupe-bench-"));
const drupe = (...args: string[]) => execaNode("dist/drupe.js", args, { nodeOptions: [] });

try {
  await drupe("submit", "games/maze", "-o", join(folder, "maze.tar.gz"));
  console.log(`Grading mazes on ${availableParallelism()} cores`);
  for (const size of sizes) {
    const [submissions, grades] = [join(folder, `class-${size}`), join(folder, `grades-${size}`)];
    for (let number = 1; number <= size; number++) {
      cpSync(
        join(folder, "maze.tar.gz"),
        join(submissions, `student-${String(number).padStart(3, "0")}.tar.gz`),
      );
    }
    const start = performance.now();
    await drupe("grade", "maze", submissions, "-o", grades);
    const seconds = (performance.now() - start) / 1000;
    const { students }: Gradebook = JSON.parse(readFileSync(join(grades, "gradebook.json"), "utf8"));
    if (students.some(({ lines }) => lines.some(({ points }) => points === 0)))
      throw new Error("A maze lost marks.");
    console.log(
      `${String(size).padStart(5)} submissions: ${seconds.toFixed(0)} s, ${(seconds / size).toFixed(2)} s each`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
