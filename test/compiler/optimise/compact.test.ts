import { join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../../compiler/build.ts";
import { callGroups } from "../../../compiler/optimise/analysis/effects.ts";
import { findCompact } from "../../../compiler/optimise/hot.ts";
import { boot } from "../../../qemu/boot.ts";
import { parseFunctions } from "../passes/parse.ts";
import { writeProject } from "../project.ts";

test("past the budget, a function that a loop calls stays hot, and one that runs once does not", () => {
  const long = (name: string) => `function ${name}()\nb0:\n${"  native work\n".repeat(12_000)}  return\n`;
  const functions = parseFunctions(`${long("before")}${long("inLoop")}${long("after")}
function main(i32)
b0:
  again: i32 = parameter 0
  call before
  jump -> b1
b1 from b0, b1:
  call inLoop
  branch again -> b1, b2
b2 from b1:
  call after
  return`);
  const compact = findCompact(callGroups(functions.slice(-1))).map(({ name }) => name);
  expect(compact).toEqual(expect.arrayContaining(["before", "after"]));
  expect(compact).not.toContain("inLoop");
  expect(findCompact(callGroups(functions.slice(-1)), 4)).toEqual([]);
});

test("copies of the library that differ in their constants and callbacks share a body, and keep their meanings", async () => {
  const parts = [0, 1, 2, 3].map(
    (i) => `function part${i}() {
      const items = Array.from({ length: 70 }, (_, at) => ({ weight${i}: (at * ${11 + 2 * i}) % 71 }));
      const byName = new Map<string, number>().set("key${i}", ${i}.5);
      items.sort((a, b) => ${i % 2 ? `a.weight${i} - b` : `b.weight${i} - a`}.weight${i});
      return [items[0].weight${i}, items[69].weight${i}, byName.get("key${i}"), ...byName.keys()].join();
    }`,
  );
  const calls = "[part0(), part1(), part2(), part3()].join(' ')";
  const source = `const row = [1, 2];
    row.forEach((each) => console.log(each + row[each - 1]));
    ${parts.join("\n").replaceAll("\n", " ")}
    console.log(${calls});
    row.forEach((each) => console.log(each + row[each]));`;
  const built = await build(join(writeProject(source), "main.ts"), { compact: true, verify: true });
  const inNode = new Function(`${parts.join("\n").replaceAll("<string, number>", "")}; return ${calls}`)();
  const { serial } = await boot(built.image);
  expect(serial).toContain(`2\n4\n${inNode}\n3\n`);
  expect(serial).toMatch(/^panic: .*\n\s*at .*\(main\.ts:5\)/m);
  const functions = built.asm().split("\n\n");
  expect(functions.filter((code) => code.includes("compare(rightItem, leftItem)"))).toHaveLength(1);
});
