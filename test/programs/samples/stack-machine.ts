// An assembler and a virtual machine for it.
enum Op {
  Push,
  Load,
  Store,
  Add,
  Sub,
  Mul,
  Mod,
  Less,
  Dup,
  JumpIfZero,
  Jump,
  Call,
  Return,
  Print,
  Halt,
}
const TAKES_OPERAND = new Set([Op.Push, Op.Load, Op.Store, Op.JumpIfZero, Op.Jump, Op.Call]);
function assemble(source: string): Int16Array {
  const words = source
    .split("\n")
    .flatMap((line) => line.split(";")[0].split(" "))
    .filter(Boolean);
  const labels: Record<string, number> = {};
  const body = words.filter((word, i) => {
    if (word.endsWith(":")) labels[word.slice(0, -1)] = i - Object.keys(labels).length;
    return !word.endsWith(":");
  });
  return new Int16Array(
    body.map((word) => (isNaN(+word) ? (Op[word as keyof typeof Op] ?? labels[word]) : parseInt(word, 10))),
  );
}
class Machine {
  private stack: number[] = [];
  private returns: number[] = [];
  private memory = new Float64Array(4);
  private pc = 0;
  steps = 0;
  output: number[] = [];
  constructor(private readonly code: Int16Array) {}
  private pop(): number {
    const value = this.stack.pop();
    if (value === undefined)
      throw new RangeError(`stack underflow at ${this.pc - 1} (${Op[this.code[this.pc - 1]]})`);
    return value;
  }
  private binary(apply: (a: number, b: number) => number) {
    const b = this.pop();
    this.stack.push(apply(this.pop(), b));
  }
  run(): this {
    while (true) {
      this.steps++;
      const op: Op = this.code[this.pc++];
      const operand = TAKES_OPERAND.has(op) ? this.code[this.pc++] : 0;
      switch (op) {
        case Op.Push:
          this.stack.push(operand);
          break;
        case Op.Load:
          this.stack.push(this.memory[operand]);
          break;
        case Op.Store:
          this.memory[operand] = this.pop();
          break;
        case Op.Add:
          this.binary((a, b) => a + b);
          break;
        case Op.Sub:
          this.binary((a, b) => a - b);
          break;
        case Op.Mul:
          this.binary((a, b) => a * b);
          break;
        case Op.Less:
          this.binary((a, b) => +(a < b));
          break;
        case Op.Dup:
          this.stack.push(this.stack[this.stack.length - 1]);
          break;
        case Op.JumpIfZero:
          if (this.pop() === 0) this.pc = operand;
          break;
        case Op.Call:
          this.returns.push(this.pc);
        // falls through
        case Op.Jump:
          this.pc = operand;
          break;
        case Op.Return:
          this.pc = this.returns.pop()!;
          break;
        case Op.Print:
          this.output.push(this.pop());
          break;
        default:
          return this;
      }
    }
  }
}
const { output, steps } = new Machine(
  assemble(`
  Push 22 Call factorial Print Push 5 Call factorial Print Halt
  factorial: Dup Push 2 Less JumpIfZero recurse Return ; n is its own factorial
  recurse: Dup Push 1 Sub Call factorial Mul Return`),
).run();
console.log(output, steps);
try {
  new Machine(assemble("Push 1 Add")).run();
} catch (error) {
  if (error instanceof RangeError) console.log(error.message);
}
export {};
