function attempt(convert: (text: string) => string, text: string): string {
  try {
    return convert(text);
  } catch (error) {
    return String(error);
  }
}
for (const text of [
  "a b&c=d/e?f#g",
  "-_.!~*'()[]%",
  "\u00e9\u20ac\u{1f600}\u007f\u0080\u07ff\u0800",
  "\ud800",
  "",
])
  console.log(attempt(encodeURI, text), attempt(encodeURIComponent, text));
const encoded = [
  "a%20b%26%2f",
  "%c3%A9%E2%82%AC%F0%9F%98%80",
  "%",
  "%4",
  "%zz",
  "%80",
  "%C3",
  "%C3%41",
  "%C3x41",
];
for (const text of [...encoded, "%C0%80", "%ED%A0%80", "%F4%90%80%80", "%F8%80%80%80%80", "%FF"])
  console.log(attempt(decodeURI, text), attempt(decodeURIComponent, text));
console.log(encodeURIComponent(1.5), encodeURIComponent(true));
