/** Names as people type them. */
import { closest, distance } from "fastest-levenshtein";

const LONGEST_NAME = 60;

/** Letter case, American spelling and the choice of space, dash or underscore make no difference. */
function plainName(name: string): string {
  const plain = name.toLowerCase().replace(/[\s_-]+/g, "");
  return plain.replace(/center$/, "centre").replace(/color$/, "colour");
}

export function findName(name: string, known: Iterable<string>): string | undefined {
  const names = [...known];
  return names.find((other) => other === name) ?? names.find((other) => plainName(other) === plainName(name));
}

/** A question that names the likely word, with a space before it, or "" if none is near. */
export function suggest(name: string, names: readonly string[]): string {
  const typed = plainName(name).slice(0, LONGEST_NAME);
  const plain = names.map(plainName);
  const nearest = closest(typed, plain);
  const isNear = distance(typed, nearest) <= Math.min(2, typed.length - 1);
  return isNear ? ` Did you mean "${names[plain.indexOf(nearest)]}"?` : "";
}

/** Says that `name` is no `kind`, with the likely word if there is one, or else the choices. */
export function unknownName(name: string, kind: string, known: Iterable<string>): string {
  const names = [...known];
  const complaint = `There is no ${kind} "${name.slice(0, LONGEST_NAME)}".`;
  if (names.length === 0) return complaint;
  return complaint + (suggest(name, names) || ` The choices are: ${names.join(", ")}.`);
}
