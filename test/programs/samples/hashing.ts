// Checksums and codes, which live on the edges of 32 bits.
const bytesOf = (text: string) => Uint8Array.from([...text], (c) => c.charCodeAt(0));
const hex = (value: number) => (value >>> 0).toString(16).padStart(8, "0");
const CRC_TABLE = new Uint32Array(256).map((_, n) => {
  for (let k = 0; k < 8; k++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});
const crc32 = (bytes: Uint8Array) =>
  ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0);
function djb2(text: string): number {
  let hash = 5381;
  for (const c of text) hash = (hash * 33 + c.codePointAt(0)!) % 2 ** 32;
  return hash;
}
const rotate = (x: number, by: number) => (x << by) | (x >>> (32 - by));
function sha1(message: Uint8Array): string {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  padded.set(message);
  padded[message.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, message.length * 8);
  let state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0];
  for (let offset = 0; offset < padded.length; offset += 64) {
    const w: number[] = [];
    for (let t = 0; t < 80; t++)
      w[t] = t < 16 ? view.getUint32(offset + 4 * t) : rotate(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
    let [a, b, c, d, e] = state;
    for (let t = 0; t < 80; t++) {
      const mixed =
        t < 20
          ? ((b & c) | (~b & d)) + 0x5a827999
          : t < 40
            ? (b ^ c ^ d) + 0x6ed9eba1
            : t < 60
              ? ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc
              : (b ^ c ^ d) + 0xca62c1d6;
      [a, b, c, d, e] = [(rotate(a, 5) + mixed + e + w[t]) >>> 0, a, rotate(b, 30), c, d];
    }
    state = [a, b, c, d, e].map((value, i) => (state[i] + value) | 0);
  }
  return state.map(hex).join("");
}
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
function base64(bytes: Uint8Array): string {
  let out = "";
  for (let i = 0; i < bytes.length; i += 3) {
    const group = (bytes[i] << 16) | ((bytes[i + 1] ?? 0) << 8) | (bytes[i + 2] ?? 0);
    for (let k = 0; k < 4; k++) out += i + k > bytes.length ? "=" : ALPHABET[(group >> (18 - 6 * k)) & 63];
  }
  return out;
}
for (const text of ["", "abc", "The quick brown fox jumps over the lazy dog, and then over it again."]) {
  const bytes = bytesOf(text);
  console.log(hex(crc32(bytes)), djb2(text), sha1(bytes), base64(bytes.subarray(0, 10)));
}
export {};
