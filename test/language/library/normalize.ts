const forms = ["NFC", "NFD", "NFKC", "NFKD"];
const codesOf = (text: string): string =>
  [...text].map((each) => each.codePointAt(0)!.toString(16)).join(" ");
const samples = ["plain", "e\u0301\u00c5\u212b", "\u1e9b\u0323", "q\u0307\u0323", "\ufb01\u00b2", "\u0301a"];
for (const text of [...samples, "\ud55c\u1112\u1161\u11ab", "\u0958\u0344", "\u{1d15e}\u{2f800}\ud800"])
  console.log(forms.map((form) => codesOf(text.normalize(form))).join(" | "));
console.log("e\u0301".normalize() === "\u00e9");
try {
  "a".normalize("nfc");
} catch (error) {
  console.log(String(error));
}

// Whole blocks, with marks to reorder and to combine.
for (const form of forms) {
  let hash = 0;
  for (const [first, last] of [
    [0xa0, 0x52f],
    [0x1e00, 0x1fff],
    [0x3041, 0x30ff],
    [0xac00, 0xac80],
  ]) {
    for (let code = first; code <= last; code++) {
      const text = String.fromCharCode(code, 0x301, 0x323, code).normalize(form);
      for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
    }
  }
  console.log(form, hash);
}
