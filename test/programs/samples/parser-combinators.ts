// Parser combinators, and helpers that work on any object.
type Result<T, E = string> = { ok: true; value: T } | { ok: false; error: E };
type Parser<T> = (s: string, i: number) => Result<[T, number]>;
const ch =
  (p: (c: string) => boolean): Parser<string> =>
  (s, i) =>
    i < s.length && p(s[i]) ? { ok: true, value: [s[i], i + 1] } : { ok: false, error: `at ${i}` };
const map =
  <A, B>(p: Parser<A>, f: (a: A) => B): Parser<B> =>
  (s, i) => {
    const r = p(s, i);
    return r.ok ? { ok: true, value: [f(r.value[0]), r.value[1]] } : r;
  };
const seq =
  <T extends unknown[]>(...ps: { [K in keyof T]: Parser<T[K]> }): Parser<T> =>
  (s, i) => {
    const out: unknown[] = [];
    for (const p of ps) {
      const r = p(s, i);
      if (!r.ok) return r;
      out.push(r.value[0]);
      i = r.value[1];
    }
    return { ok: true, value: [out as T, i] };
  };
const alt =
  <T>(...ps: Parser<T>[]): Parser<T> =>
  (s, i) =>
    ps.reduce<Result<[T, number]>>((r, p) => (r.ok ? r : p(s, i)), { ok: false, error: "" });
const many =
  <T>(p: Parser<T>): Parser<T[]> =>
  (s, i) => {
    const o: T[] = [];
    for (let r; (r = p(s, i)).ok; i = r.value[1]) o.push(r.value[0]);
    return { ok: true, value: [o, i] };
  };
const lit = (c: string) => ch((x) => x === c);
const lazy =
  <T>(f: () => Parser<T>): Parser<T> =>
  (s, i) =>
    f()(s, i);
const digit = ch((c) => c >= "0" && c <= "9");
const num = map(seq(digit, many(digit)), ([a, b]) => +(a + b.join("")));
const ops = {
  "+": (a: number, b: number) => a + b,
  "-": (a: number, b: number) => a - b,
  "*": (a: number, b: number) => a * b,
  "/": (a: number, b: number) => a / b,
};
const chain = (p: Parser<number>, o: string) =>
  map(
    seq(
      p,
      many(
        seq(
          ch((c) => o.includes(c)),
          p,
        ),
      ),
    ),
    ([x, r]) => r.reduce((a, [k, b]) => ops[k as keyof typeof ops](a, b), x),
  );
const atom: Parser<number> = alt(
  num,
  map(
    seq(
      lit("("),
      lazy(() => expr),
      lit(")"),
    ),
    ([, x]) => x,
  ),
);
const expr: Parser<number> = chain(chain(atom, "*/"), "+-");
console.log(expr("2*(3+4)/8-1", 0), expr("x", 0));
const curry = (f: (...a: any[]) => unknown, ...a: unknown[]): any =>
  a.length >= f.length ? f(...a) : (...b: unknown[]) => curry(f, ...a, ...b);
console.log(curry((a: number, b: number, c: number) => a + b * c)(1)(2, 3), curry(Math.pow)(2)(5));
function deepEq(a: any, b: any): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.constructor !== b.constructor)
    return false;
  const k = Object.keys(a);
  return k.length === Object.keys(b).length && k.every((x) => deepEq(a[x], b[x]));
}
function clone<T>(v: T): T {
  if (Array.isArray(v)) return v.map(clone) as T;
  if (v instanceof Map) return new Map([...v].map(([k, x]) => [k, clone(x)])) as T;
  if (v && typeof v === "object")
    return Object.fromEntries(Object.entries(v).map(([k, x]) => [k, clone(x)])) as T;
  return v;
}
function deepFreeze<T>(o: T): T {
  Object.getOwnPropertyNames(o).forEach((k) => {
    const v = (o as any)[k];
    if (v && typeof v === "object") deepFreeze(v);
  });
  return Object.freeze(o);
}
const st = deepFreeze({ a: [1, { b: 2.5 }], m: new Map([[1, [2]]]), s: "x" });
const cl = clone(st);
console.log(cl, deepEq(st, cl), deepEq([1], { 0: 1 }), Object.isFrozen(st.a[1]));
const get = (o: any, p: string) => p.split(".").reduce((x, k) => x?.[k], o);
console.log(get(st, "a.1.b"), get(st, "z.y"), get(st, "s.length"), get(st, "m.size"));
const setIn = (o: any, [k, ...r]: string[], v: unknown): any => ({
  ...o,
  [k]: r.length ? setIn(o?.[k], r, v) : v,
});
console.log(setIn({ q: 1 }, ["a", "b"], 2));
const pick = <T extends object, K extends keyof T>(o: T, ...ks: K[]) =>
  ks.reduce((r, k) => ((r[k] = o[k]), r), {} as Pick<T, K>);
console.log(pick({ a: 1, b: "x", c: true }, "a", "c"));
const omit = <T extends object, K extends keyof T>(o: T, k: K) => {
  const { [k]: _, ...r } = o;
  return r;
};
console.log(omit({ a: 1, b: 2 }, "a"));
