// A tokeniser, a precedence-climbing parser and an evaluator over a tagged union.
type Token =
  { type: "number"; value: number } | { type: "name"; text: string } | { type: "symbol"; text: string };
type Expr =
  | { kind: "number"; value: number }
  | { kind: "variable"; name: string }
  | { kind: "negate"; operand: Expr }
  | { kind: "binary"; op: string; left: Expr; right: Expr }
  | { kind: "call"; name: string; args: Expr[] };
const isDigit = (c: string) => c >= "0" && c <= "9";
const isLetter = (c: string) => c.toLowerCase() !== c.toUpperCase();
function* tokenise(text: string): Generator<Token> {
  let i = 0;
  while (i < text.length) {
    const start = i;
    if (text[i] === " ") i++;
    else if (isDigit(text[i])) {
      while (i < text.length && (isDigit(text[i]) || text[i] === ".")) i++;
      yield { type: "number", value: +text.slice(start, i) };
    } else if (isLetter(text[i])) {
      while (isLetter(text.charAt(i))) i++;
      yield { type: "name", text: text.substring(start, i) };
    } else yield { type: "symbol", text: text[i++] };
  }
}
const PRECEDENCE: { [op: string]: number } = { "+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "^": 3 };
function parse(text: string): Expr {
  const tokens = Array.from(tokenise(text));
  let at = 0;
  const peek = () => {
    const token = tokens[at];
    return token?.type === "symbol" ? token.text : "";
  };
  function expect(symbol: string) {
    if (peek() !== symbol) throw new SyntaxError(`expected ${symbol} at token ${at}`);
    at++;
  }
  function primary(): Expr {
    const token = tokens[at++];
    if (!token) throw new SyntaxError("unexpected end");
    if (token.type === "number") return { kind: "number", value: token.value };
    if (token.type === "name") {
      if (peek() !== "(") return { kind: "variable", name: token.text };
      const args: Expr[] = [];
      do {
        at++;
        args.push(expression(1));
      } while (peek() === ",");
      expect(")");
      return { kind: "call", name: token.text, args };
    }
    if (token.text === "-") return { kind: "negate", operand: expression(3) };
    const inner = expression(1);
    expect(")");
    return inner;
  }
  function expression(least: number): Expr {
    let left = primary();
    while (PRECEDENCE[peek()] !== undefined && PRECEDENCE[peek()] >= least) {
      const op = peek();
      at++;
      left = { kind: "binary", op, left, right: expression(PRECEDENCE[op] + (op === "^" ? 0 : 1)) };
    }
    return left;
  }
  return expression(1);
}
const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "^": Math.pow,
};
const FUNCTIONS = new Map<string, (...args: number[]) => number>([
  ["max", Math.max],
  ["min", Math.min],
  ["sqrt", Math.sqrt],
  ["sum", (...xs) => xs.reduce((a, b) => a + b, 0)],
]);
function evaluate(e: Expr, env: Record<string, number>): number {
  switch (e.kind) {
    case "number":
      return e.value;
    case "variable":
      if (!(e.name in env)) throw new ReferenceError(`${e.name} is not defined`);
      return env[e.name];
    case "negate":
      return -evaluate(e.operand, env);
    case "binary":
      return OPERATIONS[e.op](evaluate(e.left, env), evaluate(e.right, env));
    case "call":
      return FUNCTIONS.get(e.name)?.(...e.args.map((arg) => evaluate(arg, env))) ?? NaN;
  }
}
for (const source of [
  "1 + 2 * 3",
  "2 ^ 3 ^ 2",
  "-(x + 1.5) * y % 4",
  "max(1, sqrt(x * 8), sum(1, 2, 0.1))",
  "1 / 0",
  "nope(1)",
  "(1 + 2",
  "z",
  "3 *",
]) {
  try {
    console.log(source, "=", evaluate(parse(source), { x: 2, y: 7 }));
  } catch (error) {
    console.log(source, "->", `${error}`);
  }
}
console.log(parse("-a + 1"));
export {};
