import { join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../../compiler/build.ts";
import { writeProject } from "../project.ts";

const INTERPRETER = `const globals = {
  list: (...items) => items,
  map: (f, list) => list.map((item) => f(item)),
  object: () => ({}),
  keys: Object.keys,
  assign: Object.assign,
  text: (value) => JSON.stringify(value),
  put: (object, key, value) => ((object[key] = value), object),
  send: (object, key, ...args) => object[key](...args),
  compose: (f, g) => (value) => f(g(value)),
};
function evaluate(form, scope) {
  if (typeof form === "string") return scope[form];
  if (!Array.isArray(form)) return form;
  const [head, ...rest] = form;
  if (head === "def") return (scope[rest[0]] = evaluate(rest[1], scope));
  if (head !== "fn") return evaluate(head, scope)(...rest.map((each) => evaluate(each, scope)));
  return (...args) => evaluate(rest[1], { ...scope, ...Object.fromEntries(rest[0].map((name, i) => [name, args[i]])) });
}
console.log(evaluate(JSON.parse('["map", ["fn", ["x"], "x"], ["list", 1, 2]]'), globals));`;

test("a program in which a value can be anything is refused at a computed key, and does not stall", async () => {
  const error = await build(join(writeProject({ "main.js": INTERPRETER }), "main.js")).catch(
    (error) => error,
  );
  expect(error.diagnostics).toMatchObject([{ code: "too-dynamic" }]);
  expect(INTERPRETER.split("\n")[error.diagnostics[0].place.line - 1]).toMatch(/object\[key\]|scope\[form\]/);
});
