const seen: string[] = [];
outer: for (let i = 0; i < 4; i++) {
  let j = 0;
  while (true) {
    if (++j > i) continue outer;
    if (i === 3) break outer;
    seen.push(`${i}${j}`);
  }
}
block: {
  if (seen.length > 1) break block;
  seen.push("unreached");
}
let n = 0;
do {
  if (n % 2 === 0) continue;
  seen.push(`odd${n}`);
} while (++n < 4);
for (var k = 0, m = 5; k < m; k++, m--);
second: for (const a of [1, 2]) {
  for (const b of new Set([1, 2])) {
    if (b > a) continue second;
    if (a === 2) break second;
    seen.push(`${a}:${b}`);
  }
}
console.log(seen.join(), k, m);
