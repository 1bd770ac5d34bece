// What the generated code should look like. Each case names the instructions that matter, and leaves the rest free.
import { describe, expect, it } from "vitest";
import { listingOf } from "./harness.ts";

const IMPORTS = `
  (import "arm" "cold" (func $cold))
  (import "arm" "keep" (func $keep (param i32)))
  (import "arm" "read_word" (func $read (param i32) (result i32)))
  (import "arm" "add_overflows" (func $add_overflows (param i32 i32) (result i32)))
  (import "env" "fail" (func $fail))
  (import "env" "other" (func $other (param i32) (result i32)))`;

/** The code for a function of words $a, $b and $c and doubles $x and $y, with a local $i. */
function codeOf(body, cpu = "armv6", result = "i32") {
  const parameters = "(param $a i32) (param $b i32) (param $c i32) (param $x f64) (param $y f64)";
  const locals = body.replace(/ \$([abcxyi])\b(?<!(set|tee) \$.)/g, " (local.get $$$1)");
  const text = `(module ${IMPORTS} (memory 1) (func $main (export "main") ${parameters} (result ${result}) (local $i i32) ${locals}))`;
  return listingOf(text, cpu)
    .split("main:\n")[1]
    .trim()
    .split("\n")
    .map((line) => line.trim().replace(/ +/, " "));
}

const mnemonicsOf = (lines) =>
  lines
    .filter((line) => !line.startsWith("."))
    .map((line) => line.split(" ")[0])
    .join(" ");

/** From the target of the first backward branch to that branch. */
function loopOf(lines) {
  const startOf = (line, end) => lines.slice(0, end).indexOf(`${line.split(" ")[1]}:`);
  const end = lines.findIndex((line, index) => line.startsWith("b") && startOf(line, index) >= 0);
  return mnemonicsOf(lines.slice(startOf(lines[end], end), end + 1));
}

const countTo = (limit, body) => `(block (loop (br_if 1 (i32.ge_s $i ${limit})) ${body}
  (local.set $i (i32.add $i (i32.const 1))) (br 0)))`;
const ELEMENT = "(i32.load (i32.add $a (i32.shl $i (i32.const 2))))";

describe("expressions", () => {
  it.each([
    ["a shifted operand", "(i32.sub (i32.shl $a (i32.const 3)) $b)", "rsb"],
    ["a product and a sum", "(i32.add (i32.mul $a $b) $c)", "mla"],
    ["a product by 9", "(i32.mul $a (i32.const 9))", "add"],
    ["an inverted mask", "(i32.and $a (i32.xor $b (i32.const -1)))", "bic"],
    ["a byte of a word", "(i32.and (i32.shr_u $a (i32.const 8)) (i32.const 255))", "uxtb"],
    ["an indexed load", "(i32.load (i32.add $a (i32.shl $b (i32.const 2))))", "ldr"],
    ["neighbouring fields", "(i32.store $a $b) (i32.store offset=4 $a $c) $a", "stm"],
    [
      "globals near each other",
      "(i32.add (i32.load (i32.const 0x9010)) (i32.load (i32.const 0x9104)))",
      "mov ldr ldr add",
    ],
    [
      "fields that are read apart",
      "(i32.add (i32.xor (i32.load offset=8 $a) $b) (i32.load offset=4 $a))",
      "ldrd eor add",
    ],
    ["a remainder's last step", "(i32.sub $a (i32.mul $b (i32.const 10)))", "mvn mla"],
    ["a select", "(select $b $a (i32.lt_s $b $a))", "cmp movlt"],
    ["a select with work in one arm", "(select (i32.add $a (i32.const 1)) $a $b)", "cmp addne"],
    [
      "two comparisons of one pair",
      "(if (i32.lt_s $b $a) (then (i32.store $c $b))) (select $c $a (i32.eq $a $b))",
      "cmp strlt moveq",
    ],
    ["a test of bits", "(select $b $a (i32.and $c (i32.const 4)))", "tst movne"],
    [
      "a clamp",
      "(local.set $i (select (i32.const 0) $a (i32.lt_s $a (i32.const 0)))) (select (i32.const 255) $i (i32.gt_s $i (i32.const 255)))",
      "usat",
    ],
    [
      "a floor to an integer",
      "(i32.trunc_sat_f64_s (f64.floor $x))",
      "vcvt.s32.f64 vcvt.f64.s32 vmov vcmp.f64 vmrs bxle mvn qadd",
    ],
  ])("does %s in few instructions", (_, body, expected) => {
    expect(mnemonicsOf(codeOf(body))).toBe(`${expected} bx`);
  });

  it("multiplies and adds doubles in one instruction that rounds twice", () => {
    expect(mnemonicsOf(codeOf("(f64.add $x (f64.mul $y $y))", "armv6", "f64"))).toBe("vmla.f64 bx");
  });

  it("loads a word that is only converted straight into a VFP register", () => {
    expect(mnemonicsOf(codeOf("(f64.convert_i32_s (i32.load $a))", "armv6", "f64"))).toBe(
      "vldr vcvt.f64.s32 bx",
    );
  });

  it("divides with an instruction only on ARMv7", () => {
    expect(mnemonicsOf(codeOf("(i32.rem_s $a $b)", "armv7"))).toBe("sdiv mls bx");
    expect(codeOf("(i32.rem_s $a $b)")).toContain("bl __drupe_sdiv");
  });

  it("neither drops nor merges volatile reads", () => {
    const body = "(drop (call $read $a)) (drop (call $read (i32.add $a (i32.const 4)))) (call $read $a)";
    expect(mnemonicsOf(codeOf(body))).toBe("ldr ldr ldr bx");
  });

  it("tests for overflow in the addition itself", () => {
    const body = "(if (call $add_overflows $a $b) (then (call $fail) (unreachable))) (i32.add $a $b)";
    expect(mnemonicsOf(codeOf(body))).toMatch(/^adds bvs bx/);
  });
});

describe("loops", () => {
  it("end in their test, with constants made outside", () => {
    const body = `(local.set $c (i32.add $c (i32.xor ${ELEMENT} (i32.const 0x12345))))`;
    expect(loopOf(codeOf(`${countTo("$b", body)} $c`))).toBe("ldr eor add add cmp blt");
  });

  it("need no guard when they are sure to run", () => {
    expect(mnemonicsOf(codeOf(`${countTo("(i32.const 10)", "(i32.store8 (i32.add $a $i) $b)")} $a`))).toBe(
      "mov strb add cmp blt bx",
    );
  });

  it("step pointers in their accesses, and count down with the flags", () => {
    const body = `(loop (i32.store $a $c) (local.set $a (i32.add $a (i32.const 4)))
      (br_if 0 (local.tee $b (i32.sub $b (i32.const 1))))) $a`;
    expect(loopOf(codeOf(body))).toBe("str subs bne");
  });

  it("step a pointer at an access that comes before a way out", () => {
    const body = `(block (loop (br_if 1 (f64.eq (f64.load $a) $x)) (local.set $a (i32.add $a (i32.const 8)))
      (br_if 0 (local.tee $b (i32.sub $b (i32.const 1)))))) $b`;
    expect(loopOf(codeOf(body))).toBe("vldmia vcmp.f64 vmrs beq subs bne");
  });

  it("make two tests that lead the same way with one branch", () => {
    const body = `(br_if 1 (i32.ge_s ${ELEMENT} $c))`;
    expect(
      loopOf(
        codeOf(`${countTo("$b", `${body} (br_if 1 (i32.le_s $c $i)) (i32.store $a $i)`)} (call $other $i)`),
      ),
    ).toMatch(/^ldr cmp cmp.. b.. str/);
  });

  it("make two checks with one branch", () => {
    const check = (index) => `(if (i32.ge_u ${index} $c) (then (call $fail) (unreachable)))`;
    const code = codeOf(`${countTo("$b", `${check("$i")} ${check(ELEMENT)} (drop (call $other $i))`)} $a`);
    expect(loopOf(code)).toMatch(/^cmp ldr.. cmp.. b.. mov bl/);
  });

  it("pay a compare and one instruction for a check", () => {
    const body = `(if (i32.ge_u $i $c) (then (call $fail) (unreachable))) (drop (call $other ${ELEMENT}))`;
    expect(loopOf(codeOf(`${countTo("$b", body)} $a`))).toBe("cmp blcs ldr bl add cmp blt");
  });

  it("pay nothing for a call in a cold block, and need no frame for it", () => {
    const body = `(if (i32.eqz ${ELEMENT}) (then (call $cold) (local.set $c (call $other $c))))`;
    const code = codeOf(`${countTo("$b", body)} $c`);
    expect(loopOf(code)).toBe("ldr cmp beq add cmp blt");
    expect(
      mnemonicsOf(
        code.slice(
          0,
          code.findIndex((line) => line.includes("rarely")),
        ),
      ),
    ).not.toMatch(/push|str/);
  });

  it("add in place even when the code for an overflow needs the old value", () => {
    const body = `(if (call $add_overflows $c $i) (then (call $cold) (return (call $other $c))))
      (local.set $c (i32.add $c $i))`;
    expect(loopOf(codeOf(`${countTo("$b", body)} $c`))).toBe("adds bvs add cmp blt");
  });

  it("keep their own values in registers, however many others are live", () => {
    const loads = Array.from({ length: 30 }, (_, index) => `(call $read (i32.const ${4 * index}))`);
    const loop = countTo("$b", `(local.set $c (i32.add $c ${ELEMENT}))`);
    expect(loopOf(codeOf(`${loads.join(" ")} ${loop} $c ${"(i32.xor)".repeat(30)}`))).toBe(
      "ldr add add cmp blt",
    );
  });
});

describe("functions", () => {
  it("build no frame on a path that needs none", () => {
    const body = "(if (i32.eqz $b) (then (return $a))) (i32.add (call $other $a) $b)";
    expect(mnemonicsOf(codeOf(body))).toMatch(/^cmp bxeq push/);
  });

  it("save their return address before a failed check, even as a leaf", () => {
    const code = codeOf("(if $b (then (call $fail) (unreachable))) $a");
    expect(code.slice(-2)).toEqual(["push {ip, lr}", "bl fail"]);
  });

  it("hold on to a value that the collector must find", () => {
    expect(mnemonicsOf(codeOf("(call $other $a) (call $keep $b)"))).toMatch(/^push (mov|sub str) bl/);
  });

  it("do not move back an argument that is still in its place", () => {
    const code = codeOf("(i32.add (call $other $a) $a)");
    expect(mnemonicsOf(code)).toBe("push mov bl add pop");
  });

  it("switch through a table", () => {
    const body = "(block (block (block (br_table 0 1 1 0 2 $a)) (return $b)) (return $c)) $a";
    expect(codeOf(body)).toContain("ldrcc pc, [pc, r0, lsl #2]");
  });
});
