import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The text of a source file: UTF-8 unless a byte-order mark says otherwise, with every line ending as "\n". */
export function decodeSource(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}
