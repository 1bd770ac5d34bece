import { readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LARGEST_SUBMISSION, packArchive } from "./archive.ts";
import { entryIn, findEntry, IMAGE_FILE } from "../project/entry.ts";
import { listProjectFiles, pathWithin, VERSION } from "../project/files.ts";
import { compilerFingerprint } from "../project/fingerprint.ts";
import { MANIFEST_FILE, sha256, type Manifest } from "./manifest.ts";
import { buildProject } from "../project/build.ts";
import { packPackages } from "./packages.ts";

/** Earlier outputs that may be lying in the project's folder. */
const OUTPUT = /\.(tar\.gz|tgz|zip|img|elf)$/i;

export interface Packed {
  readonly archive: Uint8Array;
  readonly paths: readonly string[];
}

/** Builds the project in `path`, and packs it with its image. `output` is where the archive will be written. */
export async function packSubmission(path: string, cpu: Manifest["cpu"], output: string): Promise<Packed> {
  const entry = findEntry(path);
  const folder = dirname(entry);
  if (pathWithin(folder, entry) !== entryIn(folder))
    throw new Error(`${path}: a submission is a folder with a main.ts or a main.js`);
  const built = await buildProject(entry, { cpu, root: folder, anyPackage: true });

  const left = [MANIFEST_FILE, pathWithin(folder, output)];
  const paths = (await listProjectFiles(folder)).filter((file) => !OUTPUT.test(file) && !left.includes(file));
  for (const file of built.files) {
    if (!paths.includes(pathWithin(folder, file)!)) {
      throw new Error(`${file} is imported, but links, hidden files and build/ are not handed in`);
    }
  }

  const packages = packPackages(built.packages);
  const files = new Map(packages.files);
  let size = [...files.values()].reduce((sum, { length }) => sum + length, built.image.length);
  for (const file of paths) {
    size += (await stat(join(folder, file))).size;
    if (size > LARGEST_SUBMISSION)
      throw new Error(`${file} takes the submission past ${LARGEST_SUBMISSION >> 20} MB`);
    files.set(file.normalize(), await readFile(join(folder, file)));
  }
  const objects = built.native.map(({ name, bytes }) => {
    const objectPath = (name.endsWith(".o") ? name : `build/objects/${name}.o`).normalize();
    files.set(objectPath, bytes);
    return { name, path: objectPath };
  });

  const hashes = Object.fromEntries([...files].map(([file, bytes]) => [file, sha256(bytes)]));
  const manifest: Manifest = {
    version: 1,
    drupe: VERSION,
    fingerprint: compilerFingerprint(),
    cpu,
    image: sha256(built.image),
    files: hashes,
    objects,
    packages: packages.list.length > 0 ? packages.list : undefined,
  };
  files
    .set(IMAGE_FILE, built.image)
    .set(MANIFEST_FILE, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  return { archive: await packArchive(files), paths: [...files.keys()].sort() };
}
