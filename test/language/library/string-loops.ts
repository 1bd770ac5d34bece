// A string that a loop builds lies in registers. Whatever else sees it must see a string that never changes.
function digest(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return text.length < 70 ? text : `${text.length} ${hash}`;
}
const WORDS = ["", "a", "key", "door", "castle", "é€😀", "a piece that is long enough to be copied by words"];
const word = (i: number): string => WORDS[(i * i + (i >> 1)) % WORDS.length];

function letters(start: string, count: number): string {
  let text = start;
  for (let i = 0; i < count; i++) text += String.fromCharCode(i % 9 === 8 ? 0x20ac : 97 + (i % 26));
  return text;
}
function grid(size: number): string {
  let out = "";
  for (let y = 0; y < size; y++) {
    let row = `${y - 3}:`;
    for (let x = 0; x < size; x++) row += (x * y) % 3 ? "#" : x % 2 ? ", " : word(x);
    out += row + "|" + (y + "\n");
  }
  return out;
}
function until(start: string, most: number): string {
  let text = start;
  for (let i = 0; i < 50; i++) {
    text += word(i);
    if (text.length === most) return text + "!";
    if (text.length > most) break;
    if (i % 4 === 0) continue;
    text += "ab";
  }
  return text;
}
function lines(count: number): string[] {
  const done: string[] = [];
  let line = "";
  for (let i = 0; i < count; i++) {
    if (line.length > 30) {
      done.push(line);
      line = i % 2 ? "" : done[0];
    }
    line += word(i);
  }
  return [...done.map((each) => each + "?"), ...done, line];
}
function forks(count: number): string {
  let text = letters("", 30);
  let other = "";
  for (let i = 0; i < count; i++) {
    const longer = text + "x";
    if (i % 3 === 0) text += "yz";
    else text = longer;
    if (i % 5 === 0) other = longer;
  }
  return text + other;
}
function branches(count: number): string {
  let text = letters("", 30);
  for (let i = 0; i < count; i++) {
    const [first, second] = [text + "1", text + "22"];
    text = first.length % 3 ? first : second;
  }
  return text;
}
function swapped(count: number): string {
  let [first, second] = ["a", "b"];
  for (let i = 0; i < count; i++) [first, second] = [second + word(i), first + "-"];
  return first + second;
}
function twins(start: string, count: number): string {
  let [first, second] = [start, start];
  for (let i = 0; i < count; i++) {
    first += "<";
    second += ">";
  }
  return first + second + start;
}
function interrupted(count: number): string {
  let text: string | undefined;
  let kept = "";
  try {
    for (let i = 0; ; i++) {
      text = text === undefined ? "first" : text + i;
      kept += word(i);
      if (i === count) throw new Error(kept);
      kept += ";";
    }
  } catch (error) {
    return kept + "1" + ((error as Error).message + "2") + text;
  }
}
function doubled(count: number): string {
  let text = "ab";
  for (let i = 0; i < count % 9; i++) text += text + i;
  return text;
}

for (const count of [0, 1, 2, 7, 23, 24, 25, 61]) {
  const stem = letters("", count);
  const results = [letters(stem, count), letters(stem, 3), stem + "+", stem, letters([].join(), 0)];
  results.push(grid(count % 12), until(stem, 2 * count), until("", count), lines(count).join("/"));
  results.push(forks(count), branches(count), swapped(count), twins(letters("", 30), count));
  results.push(interrupted(count), doubled(count));
  console.log(results.map(digest).join("\n"));
}

// Hashing a string and adding to it share a word of its block.
const seen = new Map<string, number>();
let growing = "";
for (let i = 0; i < 60; i++) seen.set((growing += word(i)), i);
console.log([...seen.keys()].map((key) => seen.get(letters(key.slice(0, 1), 0) + key.slice(1))).join());

// Every alignment of a long copy and of a comparison.
const source = letters("", 60);
for (let skip = 0; skip < 4; skip++) {
  for (let length = 14; length < 24; length++) {
    const part = source.slice(skip, skip + length);
    const joined = [source.slice(0, length & 3), part, part].join("");
    console.log(
      joined,
      joined.slice(-length) === part,
      part.slice(0, -1) + "?" === part,
      "?" + part.slice(1) === part,
    );
  }
}
for (let n = 1; n < 1e10; n *= 10) console.log(`${n - 1} ${n} ${-n} ${1 - n} ${n * 128} ${-n * 128 - 1}`);
