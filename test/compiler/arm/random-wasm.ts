// Seeded random Wasm that always ends and never traps, with loops, calls, cold paths and many live values.
import { createHash } from "node:crypto";

// prettier-ignore
const INTEGERS = [
  0, 0, 1, 1, -1, 2, 3, 4, 5, 7, 8, 12, 16, 24, 31, 32, 255, 256, 257, -256, 1023, 4096, 0xffff, 0xff00, 0x10001,
  0x7fffffff, -0x80000000, 0x12345678, -1000,
];
const FLOATS = [
  "0",
  "-0",
  "1",
  "-1",
  "0.5",
  "2",
  "2.5",
  "-3.5",
  "0.1",
  "1e10",
  "-1e30",
  "inf",
  "nan",
  "2147483648",
];
const INTEGER_TESTS = ["eq", "ne", "lt_s", "lt_u", "gt_s", "gt_u", "le_s", "le_u", "ge_s", "ge_u"];
const INTEGER_OPS = ["add", "add", "sub", "mul", "and", "or", "xor", "shl", "shr_s", "shr_u", "rotl", "rotr"];
const ACCESSES = {
  i32: [
    ["", "", 4],
    ["", "", 4],
    ["8_u", "8", 1],
    ["8_s", "8", 1],
    ["16_u", "16", 2],
    ["16_s", "16", 2],
  ],
  f32: [["", "", 4]],
  f64: [["", "", 8]],
};
/** Each type has memory of its own, so that the bits of a NaN, which may differ, never reach an integer. */
const AREAS = { i32: 0, f32: 0x4000, f64: 0x8000 };

/** What the imports from module "arm" mean. */
export const intrinsics = {
  cold() {},
  keep() {},
  add_overflows: (a, b) => Number(a + b !== ((a + b) | 0)),
  sub_overflows: (a, b) => Number(a - b !== ((a - b) | 0)),
  mul_overflows: (a, b) => Number(a * b !== Math.imul(a, b)),
  multiply_high_u: (a, b) => Number((BigInt(a >>> 0) * BigInt(b >>> 0)) >> 32n),
  multiply_high_s: (a, b) => Number((BigInt(a) * BigInt(b)) >> 32n),
};
const BINARY_INTRINSICS = Object.keys(intrinsics).slice(2);

export class Random {
  #state;

  constructor(seed) {
    this.#state = createHash("sha1").update(`${seed}`).digest().readInt32LE() | 1;
  }

  below(limit) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 4) % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  list(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  number(type) {
    if (type === "i32") return this.below(2) ? this.pick(INTEGERS) : this.below(2000) - 500;
    return (this.below(20000) - 5000) / this.pick([1, 4, 64]);
  }
}

class FunctionWriter {
  labels = [];
  loopDepth = 0;
  nextLabel = 0;

  constructor(random, signature, callees, localCount) {
    Object.assign(this, { random, signature, callees });
    const extra = random.list(random.below(localCount), () => random.pick(signature.palette));
    this.locals = [...signature.parameters, "i32", "f64", "f32", ...extra];
  }

  local(type) {
    return this.random.pick(this.locals.flatMap((each, index) => (each === type ? index : [])));
  }

  leaf(type) {
    const { random } = this;
    if (random.below(4) > 0) return `(local.get ${this.local(type)})`;
    return `(${type}.const ${type === "i32" || random.below(2) ? random.number(type) : random.pick(FLOATS)})`;
  }

  /** The memory immediate and the address for an aligned access. */
  place(type, size, depth) {
    const { random } = this;
    const index = `(i32.and ${this.value("i32", depth)} (i32.const 15))`;
    const scaled = `(i32.shl ${index} (i32.const ${Math.log2(size)}))`;
    const step = `(i32.const ${8 * random.below(40)})`;
    const base = `(i32.and ${this.leaf("i32")} (i32.const 56))`;
    const address = random.pick([step, scaled, `(i32.add ${scaled} ${step})`, `(i32.add ${base} ${scaled})`]);
    return `offset=${AREAS[type] + random.pick([0, 0, 8, 16, 256, 1024, 4096])} ${address}`;
  }

  condition(depth) {
    const { random } = this;
    const type = random.pick(this.signature.palette);
    const choice = random.below(depth > 0 ? 9 : 5);
    if (choice < 4) {
      const test = random.pick(type === "i32" ? INTEGER_TESTS : ["eq", "ne", "lt", "gt", "le", "ge"]);
      const right = random.below(4) ? this.value(type, depth - 1) : `(${type}.const 0)`;
      return `(${type}.${test} ${this.value(type, depth - 1)} ${right})`;
    }
    if (choice === 4) return `(i32.and ${this.value("i32", depth - 1)} ${this.leaf("i32")})`;
    if (choice === 5) return `(i32.eqz ${this.condition(depth - 1)})`;
    const pair = `${this.condition(depth - 1)} ${this.condition(depth - 1)}`;
    if (choice === 6) return `(select ${pair} ${this.condition(depth - 1)})`;
    return `(i32.${random.pick(["and", "or"])} ${pair})`;
  }

  call(callee, depth) {
    return `(call $${callee.name} ${callee.parameters.map((type) => this.value(type, depth)).join(" ")})`;
  }

  integer(next, depth) {
    const { random } = this;
    const float = random.pick(["f64", "f64", "f32"]);
    const x = this.leaf("i32");
    const limit = `(i32.const ${random.pick([255, 255, 31, 100])})`;
    const low = `(select (i32.const 0) ${x} (i32.${random.pick(["lt_s", "le_s"])} ${x} (i32.const 0)))`;
    return random.pick([
      ...Array(10).fill(() => `(i32.${random.pick(INTEGER_OPS)} ${next()} ${next()})`),
      () => `(i32.${random.pick(["clz", "ctz", "popcnt", "extend8_s", "extend16_s"])} ${next()})`,
      () =>
        `(i32.${random.pick(["div_s", "div_u", "rem_s", "rem_u"])} ${next()} (i32.or (i32.shl ${next()} (i32.const 2)) (i32.const 1)))`,
      () =>
        `(i32.and (i32.shr_${random.pick("su")} ${next()} (i32.const ${random.pick([0, 3, 8, 16, 24, 28])})) (i32.const ${random.pick([15, 255, 1023, 65535])}))`,
      () => `(i32.trunc_sat_${float}_${random.pick("ssu")} ${this.value(float, depth)})`,
      () =>
        `(i32.trunc_sat_f64_s (f64.${random.pick(["floor", "ceil", "trunc"])} ${this.value("f64", depth)}))`,
      () => `(call $${random.pick(BINARY_INTRINSICS)} ${next()} ${next()})`,
      () =>
        `(select ${limit} ${low} (i32.${random.pick(["gt_s", "ge_s"])} ${random.pick([x, low])} ${limit}))`,
      () => this.condition(depth),
    ])();
  }

  float(type, next, depth) {
    const { random } = this;
    return random.pick([
      ...Array(6).fill(
        () => `(${type}.${random.pick(["add", "add", "sub", "mul", "mul", "div"])} ${next()} ${next()})`,
      ),
      () => `(${type}.${random.pick(["min", "max"])} ${next()} ${next()})`,
      () => `(${type}.${random.pick(["neg", "abs", "abs", "floor", "ceil", "trunc", "nearest"])} ${next()})`,
      () => `(${type}.convert_i32_${random.pick("ssu")} ${this.value("i32", depth)})`,
      () =>
        type === "f64"
          ? `(f64.promote_f32 ${this.value("f32", depth)})`
          : `(f32.demote_f64 ${this.value("f64", depth)})`,
    ])();
  }

  value(type, depth) {
    const { random } = this;
    if (depth <= 0) return this.leaf(type);
    const next = () => this.value(type, depth - 1 - random.below(2));
    const choice = random.below(16);
    if (choice === 0) return `(select ${next()} ${next()} ${this.condition(depth - 1)})`;
    if (choice === 1) return `(local.tee ${this.local(type)} ${next()})`;
    if (choice < 4) {
      const [suffix, , size] = random.pick(ACCESSES[type]);
      return `(${type}.load${suffix} ${this.place(type, size, depth - 1)})`;
    }
    return type === "i32" ? this.integer(next, depth - 1) : this.float(type, next, depth - 1);
  }

  assignCall() {
    const callee = this.random.pick(this.callees);
    return callee
      ? `(local.set ${this.local(callee.result)} ${this.call(callee, this.random.below(2))})`
      : "";
  }

  labelled(write) {
    const label = `$l${this.nextLabel++}`;
    this.labels.push(label);
    const text = write(label);
    this.labels.pop();
    return text;
  }

  loop(depth) {
    const counter = `$counter${this.loopDepth++}`;
    const turns = `(i32.const ${1 + this.random.below(4)})`;
    const step = `(local.tee ${counter} (i32.sub (local.get ${counter}) (i32.const 1)))`;
    const text = this.labelled((exit) =>
      this.random.below(2)
        ? `(block ${exit} (loop ${exit}top ${this.statements(depth)} (br_if ${exit}top ${step})))`
        : `(block ${exit} (loop ${exit}top (br_if ${exit} (i32.lt_s ${step} (i32.const 0))) ${this.statements(depth)} (br ${exit}top)))`,
    );
    this.loopDepth--;
    return `(local.set ${counter} ${turns}) ${text}`;
  }

  /** Walks a pointer over neighbouring words, as copying and filling do. */
  walk() {
    const { random } = this;
    const start = `(local.set $pointer (i32.add (i32.and ${this.leaf("i32")} (i32.const 60)) (i32.add (i32.const 64) (global.get $origin))))`;
    const access = (index) =>
      random.below(2)
        ? `(local.set ${this.local("i32")} (i32.load offset=${4 * index} (local.get $pointer)))`
        : `(i32.store offset=${4 * index} (local.get $pointer) ${this.leaf("i32")})`;
    const step = `(local.set $pointer (i32.add (local.get $pointer) (i32.const ${random.pick([4, -4, 8])})))`;
    const body = random
      .list(1 + random.below(3), access)
      .toSpliced(random.below(3), 0, step)
      .join(" ");
    const again = `(br_if 0 (local.tee $counter3 (i32.sub (local.get $counter3) (i32.const 1))))`;
    return `${start} (local.set $counter3 (i32.const 3)) (loop ${body} ${again})`;
  }

  simpleStatement() {
    const { random } = this;
    const type = random.pick(this.signature.palette);
    const [a, b] = [this.local(type), this.local(type)];
    const [, suffix, size] = random.pick(ACCESSES[type]);
    const op = random.pick(["add", "sub", "mul"]);
    const pair = `${this.leaf("i32")} ${random.below(8) ? this.leaf("i32") : `(i32.const ${random.below(2)})`}`;
    return random.pick([
      ...Array(8).fill(() => `(local.set ${a} ${this.value(type, random.below(4))})`),
      () => `(local.get ${a}) (local.set ${a} (local.get ${b})) (local.set ${b})`,
      () => `(${type}.store${suffix} ${this.place(type, size, 1)} ${this.value(type, 2)})`,
      () => this.assignCall(),
      () =>
        `(if ${this.condition(1)} (then (call $cold) ${this.assignCall()} (call $keep ${this.leaf("i32")})))`,
      () => `(if (i32.load offset=0xf000 (i32.const 0)) (then (call $fail) (unreachable)))`,
      () => `(if (call $${op}_overflows ${pair}) (then (call $cold) (local.set ${this.local("i32")} (i32.xor ${pair})))
        (else (local.set ${this.local("i32")} (i32.${op} ${pair}))))`,
      () => (this.labels.length > 0 ? `(br_if ${random.pick(this.labels)} ${this.condition(1)})` : ""),
      () =>
        random.below(3)
          ? this.walk()
          : `(if ${this.condition(1)} (then ${random.pick(["", "(call $cold)"])} (return ${this.leaf(this.signature.result)})))`,
    ])();
  }

  statement(depth) {
    const { random } = this;
    const choice = depth > 0 ? random.below(12) : 12;
    const inner = () => this.statements(depth - 1);
    if (choice === 0) return `(if ${this.condition(2)} (then ${inner()}))`;
    if (choice === 1)
      return `(if ${this.condition(2)} (then ${random.pick(["", "(call $cold)"])} ${inner()}) (else ${inner()}))`;
    if (choice < 4 && this.loopDepth < 3) return this.loop(depth - 1);
    if (choice !== 4) return this.simpleStatement();
    const table = `(br_table ${random.list(2 + random.below(5), () => random.below(3)).join(" ")} (i32.and ${this.value("i32", 1)} (i32.const 7)))`;
    return this.labelled(
      (label) =>
        `(block ${label} (block (block ${table}) ${inner()} ${random.pick(["", "(br 1)"])}) ${inner()})`,
    );
  }

  statements(depth, count = 1 + this.random.below(4)) {
    return this.random.list(count, () => this.statement(depth)).join("\n");
  }

  /** Most locals count towards a sum, so that they stay live to the end. */
  write(statementCount) {
    const { name, parameters, result } = this.signature;
    const own = this.locals.slice(parameters.length);
    const start = own.map((type, index) => `(local.set ${parameters.length + index} ${this.value(type, 1)})`);
    const asWord = (type, index) =>
      type === "i32"
        ? `(local.get ${index})`
        : `(i32.trunc_sat_${type}_s (${type}.mul (local.get ${index}) (${type}.const 16)))`;
    const sum = this.locals.map((type, index) =>
      this.random.below(5) ? `(i32.mul (i32.const 31)) (i32.add ${asWord(type, index)})` : "",
    );
    return `(func $${name} (export "${name}") (param ${parameters.join(" ")}) (result ${result}) (local ${own.join(" ")})
      (local $counter0 i32) (local $counter1 i32) (local $counter2 i32) (local $counter3 i32) (local $pointer i32)
      ${start.join("\n")} ${this.statements(3, 1 + this.random.below(statementCount))}
      (global.get $sum) ${sum.join("\n")} (global.set $sum) ${this.value(result, 2)})`;
  }
}

/** Functions call only the first few, which keeps the running time short. `sum` tells what they all did. */
export function randomModule(random, { statements = 12, locals = 30 } = {}) {
  const signatures = random.list(6, (index) => {
    const palette = random.pick([["i32"], ["i32", "i32", "f64"], ["i32", "f64", "f64", "f64", "f32"]]);
    const parameters = random.list(random.below(random.pick([3, 6, 20])), () => random.pick(palette));
    return { name: index === 5 ? "main" : `f${index}`, palette, parameters, result: random.pick(palette) };
  });
  const functions = signatures.map((signature, index) => {
    const isSmall = index < 3;
    const writer = new FunctionWriter(
      random,
      signature,
      signatures.slice(0, Math.min(index, 3)),
      isSmall ? 8 : locals,
    );
    return writer.write(isSmall ? 2 : statements);
  });
  const text = `(module
    (import "arm" "cold" (func $cold))
    (import "arm" "keep" (func $keep (param i32)))
    ${BINARY_INTRINSICS.map((name) => `(import "arm" "${name}" (func $${name} (param i32 i32) (result i32)))`).join("\n")}
    (memory 1)
    (data (i32.const 0) "${random.list(600, () => `\\${(256 + random.below(256)).toString(16).slice(1)}`).join("")}")
    (global $sum (mut i32) (i32.const 0))
    (global $origin (mut i32) (i32.const 0))
    (func $fail (unreachable))
    (func (export "sum") (result i32) (global.get $sum))
    ${functions.join("\n")})`;
  return { text, signatures };
}
