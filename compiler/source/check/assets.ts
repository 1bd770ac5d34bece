// The assets that a program has imported, and how much of the board's memory they take.
import { basename } from "node:path";
import type { Diagnostic } from "../../diagnostics/index.ts";
import { type AssetContext, AssetError, convertAsset } from "../assets/index.ts";
import { withSlashes } from "./paths.ts";

/** In the image and on the heap together. It leaves room for the program on a board with 256 MB. */
const MOST_MEGABYTES = 100;
const MOST_NAMED = 5;
const SUFFIX = ".asset.ts";

/** Splits an import such as "./title.ttf?size=24px" into the file and what follows it. */
export function splitQuery(specifier: string): [file: string, query: string] {
  const mark = specifier.indexOf("?");
  return mark < 0 ? [specifier, ""] : [specifier.slice(0, mark), specifier.slice(mark + 1)];
}

/** The path of the module that an asset becomes. A file gives one for each query. */
export function assetModule(path: string, query: string): string {
  return withSlashes(path) + (query && `?${encodeURIComponent(query)}`) + SUFFIX;
}

/** That path without its suffix. */
export const assetName = (module: string): string => module.slice(0, -SUFFIX.length);

/** The file on the disk that a module of any kind comes from. */
export const fileOf = (module: string): string =>
  module.endsWith(SUFFIX) ? assetName(module).replace(/\?[^/]*$/, "") : module;

const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

export class Assets {
  /** By module. */
  readonly blobs = new Map<string, readonly Uint8Array[]>();
  private readonly sizes: { name: string; bytes: number }[] = [];
  private total = 0;

  /** Gives the source of the asset's module. */
  convert(path: string, query: string, bytes: Uint8Array, read: AssetContext["read"]): string | Diagnostic {
    // The build is refused already, at the import that passed the limit.
    if (this.total > MOST_MEGABYTES * 2 ** 20) return "";
    try {
      const {
        source,
        blobs,
        heapBytes = 0,
      } = convertAsset(path, bytes, { options: new URLSearchParams(query), read });
      const size = blobs.reduce((sum, { length }) => sum + length, heapBytes);
      const refusal = this.count(basename(path) + (query && `?${query}`), size);
      if (!refusal) this.blobs.set(assetModule(path, query), blobs);
      return refusal ?? source;
    } catch (error) {
      if (!(error instanceof AssetError)) throw error;
      const { message, hint, place } = error;
      return { code: "bad-asset", message, hint, place: place && { ...place, file: path } };
    }
  }

  private count(name: string, bytes: number): Diagnostic | undefined {
    this.sizes.push({ name, bytes });
    this.total += bytes;
    if (this.total <= MOST_MEGABYTES * 2 ** 20) return undefined;
    const largest = this.sizes.toSorted((a, b) => b.bytes - a.bytes).slice(0, MOST_NAMED);
    return {
      code: "too-large",
      message: `With ${name}, the assets take ${megabytes(this.total)} of the board's memory. The limit is ${MOST_MEGABYTES} MB`,
      hint: `Shrink or drop the largest: ${largest.map((each) => `${each.name} (${megabytes(each.bytes)})`).join(", ")}.`,
    };
  }
}
