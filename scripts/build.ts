// Builds the tool itself into dist/. With --types, also the declarations of "drupe/testing", for a package.

import { build, type BuildOptions } from "esbuild";
import { execaNode } from "execa";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { hashSources, PARTS_FILE, type BundledPart, type Parts } from "../project/fingerprint.ts";

const common = {
  outdir: "dist",
  bundle: true,
  format: "esm",
  logLevel: "warning",
  metafile: true,
} as const satisfies BuildOptions;

const bundles = await Promise.all([
  build({
    ...common,
    entryPoints: {
      drupe: "cli/main.ts",
      rebuild: "course/rebuild/process.ts",
      watchdog: "course/rebuild/watchdog.ts",
      testing: "qemu/index.ts",
    },
    splitting: true,
    packages: "external",
    alias: {
      typescript: resolve("scripts/cached-typescript.ts"),
      binaryen: resolve("scripts/cached-binaryen.ts"),
    },
    platform: "node",
    target: "node20.19",
  }),
  build({
    ...common,
    entryPoints: { panel: "qemu/panel/page/main.ts", mark: "course/marks/page/main.ts" },
    minify: true,
  }),
]);

const written = bundles.flatMap(({ metafile }) => Object.keys(metafile.outputs));
for (const name of readdirSync("dist")) {
  if (name.endsWith(".js") && !written.includes(`dist/${name}`)) rmSync(`dist/${name}`);
}

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: object };

/** A module, and all that it imports in turn. */
function partFrom(entry: string): BundledPart {
  const { inputs } = bundles[0].metafile;
  const [sources, libraries] = [new Set([entry]), new Set<string>()];
  for (const source of sources) {
    for (const { path, external, original = path } of inputs[source].imports) {
      if (!external) sources.add(path);
      const [library] = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(original) ?? [];
      if (library) libraries.add(library);
    }
    // A decoder is loaded only when a file needs it, in a way that the bundler does not follow.
    for (const [, library] of readFileSync(source, "utf8").matchAll(
      /\b(?:require|resolve)\("([@\w][\w./-]*)"\)/g,
    ))
      if (library in dependencies) libraries.add(library);
  }
  return { hash: hashSources([...sources]), libraries: [...libraries].sort() };
}

const parts: Parts = { compiler: partFrom("project/build.ts"), grader: partFrom("cli/grade.ts") };
writeFileSync(PARTS_FILE, JSON.stringify(parts));

// A first build checks and lowers the runtime, and leaves that in dist/ for all later ones.
const scratch = mkdtempSync(join(tmpdir(), "drupe-"));
try {
  const args = ["build", "project/template", "-o", join(scratch, "kernel.img")];
  const { failed } = await execaNode("dist/drupe.js", args, {
    stderr: "inherit",
    nodeOptions: [],
    reject: false,
  });
  if (failed) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}

if (process.argv.includes("--types")) {
  rmSync("dist/types", { recursive: true, force: true });
  await execaNode("node_modules/typescript/bin/tsc", ["-p", "scripts/tsconfig.types.json"], {
    stdio: "inherit",
  });
}
