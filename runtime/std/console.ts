// The console, which writes lines to the serial port as Node would print them.
import { mayInclude, peek } from "../core/intrinsics.ts";
import { writeText } from "../drivers/uart.ts";
import { Map } from "./collections.ts";
import { toText } from "./convert.ts";
import { applyFormat, show, showAll } from "./format.ts";

/** What `group` has added to the start of each line. */
let indent = "";
/** Set by `group`, so that only programs that use it pay for indenting. */
let indentLines: ((text: string) => string) | undefined = undefined;

const counts = new Map<string, number>();

function writeLine(text: string): void {
  writeText(indentLines === undefined ? text : indentLines(text));
  writeText("\n");
}

function logOne<T>(value: T): void {
  writeLine(show(value));
}

function log<T>(...values: T[]): void {
  if (values.length > 1) {
    const first = peek(values, 0);
    if (typeof first === "string" && mayInclude(first, "%") && first.includes("%"))
      return writeLine(applyFormat(first, values));
  }
  writeLine(showAll(values));
}

function group<T>(...labels: T[]): void {
  if (labels.length > 0) log(...labels);
  indent += "  ";
  indentLines = (text) => indent + text.replaceAll("\n", "\n" + indent);
}

export const console = {
  log,
  log$1: logOne,
  info: log,
  info$1: logOne,
  debug: log,
  debug$1: logOne,
  warn: log,
  warn$1: logOne,
  error: log,
  error$1: logOne,
  group,

  groupEnd(): void {
    indent = indent.slice(2);
  },

  assert<T>(condition?: unknown, ...values: T[]): void {
    if (condition) return;
    if (values.length === 0) writeLine("Assertion failed");
    else log<T | string>("Assertion failed: " + toText(values[0]), ...values.slice(1));
  },

  count(label: string = "default"): void {
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    writeLine(label + ": " + count);
  },
};
