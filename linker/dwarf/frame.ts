// .debug_frame: how to find the caller's registers at each address. DWARF 4, section 6.4.

import { ByteWriter } from "../byte-writer.ts";
import type { PlacedFunction } from "../functions.ts";
import { LINK_REGISTER, type SavedRegister } from "../object.ts";

const CFA = { advanceLoc4: 4, offsetExtended: 5, undefined: 7, sameValue: 8, defCfa: 12, defCfaOffset: 14 };
const COMMON_ENTRY = 0xffffffff;
const SP = 13;

export function frameSection(functions: readonly PlacedFunction[]): Uint8Array {
  const section = new ByteWriter();
  section.sized(() => {
    section.u32(COMMON_ENTRY).u8(1).text("").uleb(1).sleb(-4).u8(LINK_REGISTER);
    section.u8(CFA.defCfa, SP, 0, CFA.sameValue, LINK_REGISTER).align(4);
  });

  for (const { address, size, frames } of functions) {
    section.sized(() => {
      section.u32(0, address, size);
      let offset = 0;
      let changed: readonly Pick<SavedRegister, "register">[] = [];
      for (const row of frames) {
        section.u8(CFA.advanceLoc4).u32(row.offset - offset);
        for (const { register } of changed) section.u8(CFA.sameValue).uleb(register);
        if (row.size === undefined) section.u8(CFA.undefined, LINK_REGISTER);
        else section.u8(CFA.defCfaOffset).uleb(row.size);
        for (const { register, depth } of row.saved) section.u8(CFA.offsetExtended).uleb(register, depth / 4);
        offset = row.offset;
        changed = row.size === undefined ? [{ register: LINK_REGISTER }] : row.saved;
      }
      section.align(4);
    });
  }
  return section.finish();
}
