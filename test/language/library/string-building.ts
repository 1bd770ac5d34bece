// Strings that share a buffer must not see each other's additions.
let stem = "";
for (let i = 0; i < 40; i++) stem += i;
const branches = [stem + "a", stem + "b", "c" + stem, "d" + stem, stem + stem, stem.slice(0, -1) + "!"];
console.log(stem, branches.join("\n"));

let nested = "x";
const history: string[] = [];
for (let i = 0; i < 400; i++) {
  nested = i % 3 === 0 ? `(${nested})` : i % 3 === 1 ? nested + i : i + nested;
  if (i % 50 === 0) history.push(nested);
}
for (const text of history) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  console.log(text.length, hash);
}
