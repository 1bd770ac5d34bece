// Writes a game of any size in which every module has one plan and its own numbers, for timing builds. Each uses much
// of the library on its own classes, and so this needs far more copies of it than `varied-game.ts` does.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MersenneTwister19937, Random } from "random-js";

const LINES_IN_A_MODULE = 100;

function moduleOf(i: number, random: Random): string {
  const int = (low: number, high: number) => random.integer(low, high);
  const pick = (...choices: string[]) => random.pick(choices);
  return `${i ? `import { helper${i - 1} } from "./m${i - 1}.ts";` : ""}
export interface Item${i} { id: number; name: string; weight: number; tags: string[] }
type State${i} = "idle" | "walk" | "attack" | "dead";
export function helper${i}(a: number, b: number): number { return (a * ${int(2, 9)} + b) % ${int(50, 999)}; }
export class Actor${i} {
  x = ${int(0, 99)}; y = ${int(0, 99)}; hp = ${int(20, 200)};
  state: State${i} = "idle";
  readonly items: Item${i}[] = [];
  constructor(readonly name: string, public speed: number) {}
  move(dx: number, dy: number): void {
    this.x = Math.max(0, Math.min(${int(300, 640)}, this.x + dx * this.speed));
    this.y = Math.max(0, Math.min(${int(200, 480)}, this.y + dy * this.speed));
  }
  hit(damage: number): boolean {
    this.hp -= damage;
    if (this.hp <= 0) this.state = "dead";
    return this.state === "dead";
  }
  load(): number {
    return this.items.reduce((sum, item) => sum + item.weight, 0);
  }
  describe(): string {
    return \`\${this.name} at (\${this.x}, \${this.y}) hp=\${this.hp} [\${this.items.map((it) => it.name).join(", ")}]\`;
  }
}
export class Boss${i} extends Actor${i} {
  phase = 0;
  override hit(damage: number): boolean {
    if (this.hp < ${int(10, 60)}) this.phase++;
    return super.hit(damage / ${int(2, 4)});
  }
  override describe(): string {
    return \`BOSS \${super.describe()} phase \${this.phase}\`;
  }
}
function makeCounter${i}(step: number): () => number {
  let count = ${int(0, 9)};
  return () => (count += step);
}
export class World${i} {
  private actors = new Map<string, Actor${i}>();
  private scores = new Map<number, number>();
  private seen = new Set<string>();
  private listeners: ((event: string, value: number) => void)[] = [];
  private log: string[] = [];
  private nextId = makeCounter${i}(${int(1, 3)});
  on(listener: (event: string, value: number) => void): void {
    this.listeners.push(listener);
  }
  spawn(kind: string): Actor${i} {
    const id = this.nextId();
    const actor = id % ${int(3, 7)} === 0 ? new Boss${i}(\`\${kind}-\${id}\`, ${pick("0.5", "1.5", "2")}) : new Actor${i}(\`\${kind}-\${id}\`, ${int(1, 4)});
    actor.items.push({ id, name: \`loot\${id % ${int(3, 9)}}\`, weight: id * ${pick("0.25", "1.5", "3")}, tags: [kind, "t${i}"] });
    this.actors.set(actor.name, actor);
    return actor;
  }
  tick(frame: number): void {
    for (const [name, actor] of this.actors) {
      switch (actor.state) {
        case "idle": actor.state = frame % ${int(2, 5)} ? "walk" : "attack"; break;
        case "walk": actor.move(Math.${pick("sin", "cos")}(frame) > 0 ? 1 : -1, (frame % 3) - 1); actor.state = "idle"; break;
        case "attack":
          for (const other of this.actors.values()) {
            if (other !== actor && Math.abs(other.x - actor.x) < ${int(10, 90)} && other.hit(${int(3, 30)})) {
              this.log.push(\`\${name} killed \${other.name} on frame \${frame}\`);
              this.listeners.forEach((listener) => listener("kill", frame));
            }
          }
          if (actor.hp > 0) actor.state = "idle";
          break;
        default: this.actors.delete(name);
      }
      this.scores.set(frame % ${int(3, 9)}, (this.scores.get(frame % ${int(3, 9)}) ?? 0) + ${i ? `helper${i - 1}` : "helper0"}(frame, actor.items.length));
      for (const item of actor.items) for (const tag of item.tags) this.seen.add(tag);
    }
  }
  report(): string {
    const alive = [...this.actors.values()].filter((a) => a.state !== "dead").sort((a, b) => b.${pick("hp", "x", "load()")} - a.${pick("hp", "x", "load()")});
    const best = ${pick(`alive.slice(0, ${int(2, 4)}).map((a) => a.describe()).join("; ")`, `alive.find((a) => a.load() > ${int(1, 9)})?.describe() ?? "none"`)};
    let total = 0;
    this.scores.forEach((value, key) => { total += value * key; });
    return \`w${i}: \${best} | \${total${pick("", ".toFixed(1)", ".toString().padStart(6)")}} | \${this.seen.size} | \${this.log.slice(-2).join("/")${pick("", ".toUpperCase()")}}\`;
  }
}
export function run${i}(seed: number): number {
  const world = new World${i}();
  const stats: Record<string, number> = {};
  world.on((event, value) => { stats[event] = (stats[event] ?? 0) + value; });
  const kinds = ["orc", "elf", "bat${i}"];
  for (let k = 0; k < ${int(4, 9)}; k++) world.spawn(kinds[(k + seed) % kinds.length]);
  for (let frame = 0; frame < ${int(10, 40)}; frame++) world.tick(frame);
  const { length } = world.report();
  const parts = Object.entries(stats).map(([key, value]) => \`\${key}:\${value}\`);
  return length + parts.join().length;
}
`;
}

/** Writes about this many lines. The game prints a sum, which Node can check. */
export function writeRepeatedGame(folder: string, lines: number, seed = 1): void {
  mkdirSync(folder, { recursive: true });
  const random = new Random(MersenneTwister19937.seed(seed));
  const indices = Array.from({ length: lines / LINES_IN_A_MODULE }, (_, index) => index);
  for (const index of indices) writeFileSync(path.join(folder, `m${index}.ts`), moduleOf(index, random));
  const main = [
    ...indices.map((index) => `import { run${index} } from "./m${index}.ts";`),
    "let total = 0;",
    ...indices.map((index) => `total += run${index}(${index});`),
    "console.log(`total ${total}`);\n",
  ];
  writeFileSync(path.join(folder, "main.ts"), main.join("\n"));
}
