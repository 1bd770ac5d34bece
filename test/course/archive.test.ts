import fc from "fast-check";
import { zipSync } from "fflate";
import { execFileSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ArchiveError, packArchive, readArchive } from "../../course/archive.ts";
import { readSubmission } from "../../course/submission.ts";
import { folderWith } from "../cli/drupe.ts";

const bytesOf = (files: Record<string, string>) =>
  Object.entries(files).map(([name, text]) => [name, Buffer.from(text)] as const);
const tarOf = (files: Record<string, string>) => packArchive(new Map(bytesOf(files)));
const zipOf = async (files: Record<string, string>) => zipSync(Object.fromEntries(bytesOf(files)));
const formats = [
  ["tar.gz", tarOf],
  ["zip", zipOf],
] as const;

const saved = (bytes: Uint8Array) => join(folderWith({ archive: bytes }), "archive");

test("tar reads what is packed, and the order of the files does not matter", async () => {
  const archive = await tarOf({ "main.ts": "1", "art/é.png": "2" });
  expect(await tarOf({ "art/é.png": "2", "main.ts": "1" })).toEqual(archive);
  expect(execFileSync("tar", ["-xzOf", saved(archive)]).toString()).toBe("21");
});

test.each(formats)("the project is found in an untidy %s", async (_, pack) => {
  const archive = await pack({
    "__MACOSX/my game/main.ts": "fork",
    "my game/._main.ts": "fork",
    "my game/main.ts": "source",
    "my game/old/main.ts": "older",
    "my game/node_modules/x/main.ts": "package",
    "my game/build/kernel.img": "image",
  });
  const { files, image } = await readSubmission(saved(archive));
  expect([...files.keys()].sort()).toEqual(["build/kernel.img", "main.ts", "old/main.ts"]);
  expect([String(files.get("main.ts")), String(image)]).toEqual(["source", "image"]);
});

test.each(formats)("a %s whose entries lead outside is refused", async (_, pack) => {
  for (const name of ["../main.ts", "a/../../main.ts", "/main.ts", "..\\main.ts", "C:/main.ts"]) {
    await expect(readArchive(saved(await pack({ [name]: "" })))).rejects.toThrow("leads outside");
  }
});

test("names with accents are the same from Windows, macOS and Linux", async () => {
  // Explorer writes its DOS code page, in which 0x82 is an é, and PowerShell writes backslashes.
  const explorer = Buffer.from(await zipOf({ "art\\caf?.png": "" }))
    .toString("latin1")
    .replaceAll("caf?", "caf\x82");
  const archives = [
    Buffer.from(explorer, "latin1"),
    await zipOf({ "art/cafe\u0301.png": "" }),
    await tarOf({ "art/café.png": "" }),
  ];
  for (const archive of archives)
    expect([...(await readArchive(saved(archive))).keys()]).toEqual(["art/café.png"]);
});

test("an archive is found inside a course site's folder or zip, unless there are several", async () => {
  const inner = await tarOf({ "main.ts": "source" });
  const wrapped = { "upload/game.tar.gz": inner, "comment.txt": Buffer.from("late, sorry") };
  for (const path of [
    folderWith(wrapped),
    saved(zipSync(wrapped)),
    saved(await packArchive(new Map([["a.zip", await zipOf({ "main.ts": "source" })]]))),
  ])
    expect(String((await readSubmission(path)).files.get("main.ts"))).toBe("source");
  await expect(readSubmission(folderWith({ "a.tgz": inner, "b.tgz": inner }))).rejects.toThrow(
    "not clear which",
  );
  await expect(readSubmission(folderWith({ "a.tgz": inner.subarray(0, 40) }))).rejects.toThrow("corrupt");
});

test("a manifest of the first release is read", async () => {
  const manifest = `{ "version": 1, "drupe": "0.1.0", "cpu": "armv7", "image": "00", "files": { "main.ts": "11" },
    "objects": [{ "name": "a.c", "path": "build/objects/a.c.o" }] }`;
  const files = { "drupe-submission.json": manifest, "main.ts": "", "build/objects/a.c.o": "object" };
  expect(await readSubmission(saved(await tarOf(files)))).toMatchObject({
    manifest: { drupe: "0.1.0", cpu: "armv7" },
    objects: [{ name: "a.c", bytes: Buffer.from("object") }],
  });
});

test("links are left out", async () => {
  const folder = folderWith({ "project/main.ts": "", "secret.txt": "secret" });
  symlinkSync("../secret.txt", join(folder, "project/map.txt"));
  execFileSync("tar", ["-czf", "a.tar.gz", "-C", "project", "."], { cwd: folder });
  for (const name of ["a.tar.gz", "project"]) {
    expect([...(await readArchive(join(folder, name))).keys()]).toEqual(["main.ts"]);
  }
});

test("an archive that unpacks to too much is refused", async () => {
  const folder = folderWith({ "big.txt": new Uint8Array(65 * 2 ** 20) });
  execFileSync("tar", ["-czf", "a.tar.gz", "big.txt"], { cwd: folder });
  await expect(readArchive(join(folder, "a.tar.gz"))).rejects.toThrow("too large");
  const padding = Buffer.concat(Array(600).fill(gzipSync(new Uint8Array(2 ** 20))));
  await expect(readArchive(saved(padding))).rejects.toThrow("too large");
});

test.each([
  [{ "Main.ts": "" }, 'neither a main.ts nor a kernel.img: it has "Main.ts"'],
  [{ "drupe-submission.json": "{" }, "is not JSON"],
  [{ "drupe-submission.json": '{"version": 1}' }, 'a bad "drupe"'],
  [{ "drupe-submission.json": '{"version": 2}' }, "a later drupe"],
])("%j is refused", async (files, message) => {
  await expect(readSubmission(saved(await tarOf(files)))).rejects.toThrow(message);
});

test.each(formats)("a damaged %s is refused, or gives no wrong contents", async (_, pack) => {
  const source = "console.log(1);\n".repeat(20);
  const whole = await pack({ "main.ts": source, "kernel.img": source });
  const path = saved(whole);
  const place = fc.nat(whole.length - 1);
  const damaged = fc.oneof(
    place.map((end) => whole.subarray(0, end)),
    fc.tuple(place, fc.nat(255)).map(([offset, byte]) => whole.with(offset, byte)),
  );
  const property = fc.asyncProperty(damaged, async (bytes) => {
    writeFileSync(path, bytes);
    await readArchive(path).then(
      (files) => files.forEach((contents) => expect(String(contents)).toBe(source)),
      (error) => expect(error).toBeInstanceOf(ArchiveError),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
