// Serves the marking page: gives it a graded class, saves what a person types, and starts the panel for live play.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { WebSocket } from "ws";
import { z } from "zod";
import { ALL_BOARD_NAMES } from "../../qemu/boards.ts";
import { Panel } from "../../qemu/panel/panel.ts";
import { servePage, type PageServer } from "../../qemu/panel/server.ts";
import { studentFolder, sumOf, type Gradebook, type Student } from "../grade/results.ts";
import { PLAYED_IMAGE, readSources } from "../grade/sources.ts";
import { logOf, readGradebook } from "../report/gradebook.ts";
import { summaryOf } from "../report/pages.ts";
import { finalOf, lineKeys, namesOf } from "./final.ts";
import { changeSchema, type Change, type MarkLog } from "./log.ts";
import type { DeskMessage, PageMessage, Row, Sheet } from "./protocol.ts";

export interface DeskOptions {
  readonly folder: string;
  readonly marker: string;
  readonly port?: number;
  onChange(): void;
}

const pageMessage: z.ZodType<PageMessage> = z.union([
  z.object({ type: z.literal("frames"), student: z.string(), row: z.int() }),
  z.object({ type: z.enum(["sources", "play"]), student: z.string() }),
  changeSchema.extend({ type: z.literal("set") }),
]);

function sheetOf({ rubric, sameCode }: Gradebook, student: Student, log: MarkLog): Sheet {
  const final = finalOf(rubric, student, log);
  const { entrant, cap, notes, lines } = student;
  const rows = lineKeys(rubric).map((line, index): Row => {
    const { points, byHand, comment } = final.lines[index];
    const { name, points: most } = rubric.lines[index];
    const typed = byHand ? (points ?? undefined) : undefined;
    const isOpen = points === null && final.mark === null && final.left > 0;
    return {
      name,
      of: { field: "points", line },
      most,
      usual: lines[index].points,
      typed,
      isOpen,
      note: lines[index].note,
      comment,
    };
  });
  const [most, { ownCap, ownPenalty, penalty }] = [sumOf(rubric.lines), final];
  rows.push({
    name: "Penalty",
    of: { field: "penalty" },
    most,
    usual: ownPenalty === undefined ? penalty : null,
    typed: ownPenalty ?? undefined,
    isOpen: penalty === null,
    note: entrant?.late?.note,
  });
  if (cap !== undefined || ownCap !== undefined)
    rows.push({
      name: "Cap",
      of: { field: "cap" },
      most,
      usual: cap ?? null,
      typed: ownCap ?? undefined,
      isOpen: ownCap === null,
    });

  const alike = sameCode.find(({ students }) => students.includes(student.student));
  const others = alike?.students.filter((other) => other !== student.student).join(", ");
  return {
    student: student.student,
    title: entrant?.team
      ? `${entrant.team}: ${entrant.members.map(({ name }) => name).join("; ")}`
      : student.student,
    summary: summaryOf(rubric, { ...student, final }).join(" "),
    mark: final.mark,
    notes,
    flags: [
      ...final.flags,
      ...(alike ? [`The same code (${Math.round(100 * alike.share)}%) as ${others}.`] : []),
    ],
    rows,
    comment: final.comment,
  };
}

export class MarkingDesk {
  private server!: PageServer;
  private panel?: Promise<Panel>;
  private log?: MarkLog;

  private constructor(private readonly options: DeskOptions) {}

  static async open(options: DeskOptions): Promise<MarkingDesk> {
    const desk = new MarkingDesk(options);
    const page = { html: "course/marks/page/index.html", bundle: "mark" };
    desk.server = await servePage(options.port ?? 0, (socket) => desk.connect(socket), page);
    return desk;
  }

  get url(): string {
    return this.server.url;
  }

  async close(): Promise<void> {
    this.server.close();
    await (await this.panel)?.close();
  }

  private connect(socket: WebSocket): void {
    const { folder } = this.options;
    const send = (message: DeskMessage): void => socket.send(JSON.stringify(message));
    const complain = (isUnsaved: boolean) => (error: Error) =>
      send({ type: "error", text: error.message, isUnsaved });
    // A page keeps the results that it opened with, so its marks name the submissions that the marker saw.
    const opened = readGradebook(folder);
    opened
      .then((book) => {
        const log = logOf(folder);
        send({
          type: "class",
          title: book.rubric.name,
          sheets: book.students.map((student) => sheetOf(book, student, log)),
        });
      })
      .catch(complain(false));
    socket.on("message", (data) => {
      const text = String(data);
      opened
        .then((book) => this.answer(book, pageMessage.parse(JSON.parse(text))))
        .then(send, complain(text.startsWith('{"type":"set"')));
    });
  }

  private async answer(book: Gradebook, message: PageMessage): Promise<DeskMessage> {
    const student = book.students.find((each) => each.student === message.student);
    if (!student) throw new Error("There is no such student.");
    const folder = join(this.options.folder, studentFolder(student.student));
    switch (message.type) {
      case "set":
        return { type: "saved", sheet: this.save(book, student, changeSchema.parse(message)) };
      case "sources":
        return { type: "sources", student: student.student, files: await readSources(folder) };
      case "play":
        return { type: "play", url: await this.play(student, folder) };
      case "frames": {
        const frames = (student.lines[message.row]?.frames ?? []).map(async ({ caption, file, text }) => ({
          caption,
          text,
          picture: file && `data:image/png;base64,${await readFile(join(folder, file), "base64")}`,
        }));
        return { ...message, frames: await Promise.all(frames) };
      }
    }
  }

  private save(book: Gradebook, student: Student, change: Change): Sheet {
    const { folder, marker, onChange } = this.options;
    // A merge or another marker may have added to it.
    if (!this.log || this.log.isStale) this.log = logOf(folder);
    const { log } = this;
    const { field, line, value } = change;
    const row = sheetOf(book, student, log).rows.find(
      ({ of }) => of.line === line && (of.field === field || field === "comment"),
    );
    const fits =
      field === "comment"
        ? typeof value === "string"
        : typeof value === "number" && value <= (row?.most ?? 0);
    if (!row || !(fits || value === null))
      throw new Error(`That is no ${field} for ${line ?? student.student}.`);
    log.record(change, marker, namesOf(student).slice(1), student.submission);
    onChange();
    return sheetOf(book, student, log);
  }

  private async play({ student, chosen }: Student, folder: string): Promise<string> {
    if (!existsSync(join(folder, PLAYED_IMAGE))) throw new Error("Grading kept no image of this submission.");
    const image = await readFile(join(folder, PLAYED_IMAGE));
    const board = ALL_BOARD_NAMES.find((name) => name === chosen?.board);
    const last = this.panel;
    this.panel = (async () => {
      await (await last)?.close();
      const panel = await Panel.open({ title: student, folder, board });
      panel.boot(image);
      return panel;
    })();
    return (await this.panel).url;
  }
}
