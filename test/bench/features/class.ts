// A class from its download to its upload. Its work is C with no image, so that nothing is built or played.
import { zipSync } from "fflate";
import { once } from "node:events";
import { WebSocket } from "ws";
import { drupe, type Feature, noise, series } from "./feature.ts";

const LINES = series(20, (line) => `Rule ${line}`);
const OPERATORS = ["+", "-", "*", "/", "<", ">", "&", "|"];
const studentOf = (n: number) => `student${n} (${1000 + n})`;

/** 400 lines, of which every tenth student has the same. */
function work(student: number): Uint8Array {
  const seed = student % 10 === 0 ? 0 : student;
  const lines = series(400, (line) =>
    series(6, (term) => `a ${OPERATORS[noise(seed * 2400 + line * 6 + term) % 8]}`).join(" "),
  );
  return zipSync({ "main.c": Buffer.from(`${lines.join(" 1;\n")} 1;\n`) });
}

function files(size: number) {
  const students = series(100 * size, (n) => n);
  const mark = (n: number, line: string) => {
    const given = { student: studentOf(n), field: "points", line, value: 1 };
    return JSON.stringify({
      version: 1,
      ...given,
      marker: "marker",
      at: "2026-11-23",
      id: `${n} ${line}`,
      replaces: [],
    });
  };
  const lines = LINES.map((name) => ({ name, points: 2, "by hand": true }));
  return {
    "rubric.yaml": JSON.stringify({ version: 2, name: "Game", lines }),
    "all.zip": zipSync(
      Object.fromEntries(students.map((n) => [`student${n}_${1000 + n}_${5000 + n}_game.zip`, work(n)])),
    ),
    "roster.csv": `Student,ID,SIS Login ID,Team\n${students.map((n) => `Student ${n},${1000 + n},login${n},Team ${n}\n`).join("")}`,
    "grades/marks.jsonl": students.flatMap((n) => LINES.map((line) => mark(n, line))).join("\n"),
  };
}

/** Does what the marking page does as a person opens it and types 100 marks. */
async function mark(folder: string): Promise<void> {
  const command = drupe(folder, ["mark", "--no-open"]);
  const url = new URL(/http:\S+/.exec(String(await once(command.stdout, "data")))![0]);
  const socket = new WebSocket(url, { origin: url.origin });
  await once(socket, "message");
  for (let n = 0; n < 100; n++) {
    socket.send(
      JSON.stringify({ type: "set", student: studentOf(n), field: "points", line: LINES[0], value: 2 }),
    );
    const [answer] = await once(socket, "message");
    if (JSON.parse(answer).type !== "saved") throw new Error(String(answer));
  }
  socket.close();
  command.kill("SIGINT");
  await command;
}

const GRADE = ["grade", "rubric.yaml", "all.zip", "--roster", "roster.csv"];

export const CLASS: Feature = {
  name: "A class of 100",
  files,
  steps: { grade: GRADE, "grade again": GRADE, "type 100 marks": mark, export: ["export"] },
};
