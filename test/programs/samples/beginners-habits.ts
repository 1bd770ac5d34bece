// Exercises whose usual solutions read past the end, which is harmless in Node.
function isPalindrome(s: string) {
  let i = 0,
    j = s.length;
  while (i < j) {
    if (s[i] != s[j - 1]) return false;
    i++;
    j--;
  }
  return true;
}
function rle(s: string) {
  let out = "",
    n = 1;
  for (let i = 0; i < s.length; i++) {
    if (s[i] === s[i + 1]) n++;
    else {
      out += n + s[i];
      n = 1;
    }
  }
  return out;
}
function fib(n: number, memo: number[] = []): number {
  if (memo[n]) return memo[n];
  return (memo[n] = n < 2 ? n : fib(n - 1, memo) + fib(n - 2, memo));
}
function addDigits(a: number[], b: number[]) {
  const r: number[] = [];
  let c = 0;
  for (let i = 0; i < Math.max(a.length, b.length) || c; i++) {
    const s = (a[i] || 0) + (b[i] || 0) + c;
    r.push(s % 10);
    c = Math.floor(s / 10);
  }
  return r;
}
function pascal(n: number) {
  let row = [1];
  for (let i = 0; i < n; i++) row = [...row, 0].map((x, k) => x + (row[k - 1] ?? 0));
  return row;
}
function balanced(s: string) {
  const st: string[] = [];
  const pairs: { [k: string]: string } = { ")": "(", "]": "[" };
  for (const c of s) {
    if (pairs[c]) {
      if (st.pop() !== pairs[c]) return false;
    } else if ("([".includes(c)) st.push(c);
  }
  return !st.length;
}
function roman(s: string) {
  const v: Record<string, number> = { I: 1, V: 5, X: 10 };
  let t = 0;
  for (let i = 0; i < s.length; i++) {
    const cur = v[s[i]],
      next = v[s[i + 1]];
    if (next && cur < next) t -= cur;
    else t += cur;
  }
  return t;
}
function neighbours(g: string[], x: number, y: number) {
  let n = 0;
  for (const [dx, dy] of [
    [0, 1],
    [1, 0],
    [-1, 0],
    [0, -1],
  ])
    if (g[y + dy] && g[y + dy][x + dx] == "#") n++;
  return n;
}
function merge(a: number[], b: number[]) {
  const r: number[] = [];
  while (a.length && b.length) r.push(a[0] < b[0] ? a.shift()! : b.shift()!);
  return [...r, ...a, ...b];
}
function maxOf([h, ...t]: number[]): number {
  return t.length ? Math.max(h, maxOf(t)) : h;
}
function qs([p, ...r]: number[]): number[] {
  return p === undefined ? [] : [...qs(r.filter((x) => x < p)), p, ...qs(r.filter((x) => x >= p))];
}
function sum(a: number[]): number {
  const [h, ...t] = a;
  return a.length === 0 ? 0 : h + sum(t);
}
function parse(line: string) {
  const [cmd, arg, extra] = line.split(" ");
  return { cmd, arg, extra };
}
function first<T>(a: T[]): T {
  return a[0];
}
console.log(
  isPalindrome("abba"),
  rle("aabccc"),
  fib(60),
  addDigits([9, 9], [1]),
  pascal(5),
  balanced("([)]"),
  roman("XIV"),
  neighbours(["#.", ".#"], 1, 0),
  merge([1, 4], [2, 3]),
  maxOf([1, 9, 2]),
  qs([3, 1, 2]),
  sum([1, 2]),
  parse("go north"),
  first([]),
  first([1]) + 1,
);
const cmd = parse("look");
switch (cmd.cmd) {
  case "go":
    console.log(cmd.arg.toUpperCase());
    break;
  default:
    console.log("no arg");
}
