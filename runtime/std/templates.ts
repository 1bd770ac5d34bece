// The strings that a template's tag is given. An array has no named properties, so its `raw` is kept here.
import { Map } from "./collections.ts";
import { freeze } from "./properties.ts";

const rawStrings = new Map<object, readonly string[]>();

export function templateStrings(cooked: string[], raw: string[]): readonly string[] {
  rawStrings.set(cooked, freeze(raw));
  return freeze(cooked);
}

export function rawStringsOf<T extends { readonly raw: ArrayLike<string> }>(template: T): ArrayLike<string> {
  return rawStrings.get(template) ?? template.raw;
}
