// A tag is given the same frozen array each time, with the text as it was typed in `raw`.
const identity = (parts: TemplateStringsArray, ..._values: unknown[]) => parts;
const greeting = () => identity`a\n${1}b\x41`;
console.log(greeting() === greeting(), greeting() === identity`a\n${1}b\x41`, Object.isFrozen(greeting()));
console.log(greeting().join("|"), greeting().raw.join("|"), greeting().raw[1].length);

const shout = (parts: TemplateStringsArray, ...values: number[]) =>
  String.raw(parts, ...values).toUpperCase();
console.log(shout`a\t${2}b`, String.raw({ raw: ["x", "y"] }, 1));

// An escape that means nothing leaves only the raw text.
const bothTexts = (strings: TemplateStringsArray, ..._: number[]) => [[...strings], [...strings.raw]];
console.log(bothTexts`\unicode${1}\\u \u0041${2}\xZ`);
