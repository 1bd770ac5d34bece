import { execaSync } from "execa";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const FIXTURES = join(import.meta.dirname, "fixtures");

/** Builds fixtures/NAME/NAME.c with the GNU tools, as an image from another toolchain. */
export function buildC(name: string) {
  const folder = mkdtempSync(join(tmpdir(), "drupe-c-"));
  const [elf, image] = [join(folder, "kernel.elf"), join(folder, "kernel.img")];
  try {
    execaSync("arm-none-eabi-gcc", [
      ...[
        "-O2",
        "-g",
        "-mcpu=arm1176jzf-s",
        "-marm",
        "-ffreestanding",
        "-nostdlib",
        "-Wl,--section-start=.init=0x8000",
      ],
      ...[join(FIXTURES, "start.s"), join(FIXTURES, name, `${name}.c`), "-lgcc", "-o", elf],
    ]);
    execaSync("arm-none-eabi-objcopy", ["-O", "binary", elf, image]);
    return { image: readFileSync(image), elf: readFileSync(elf) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
