// The debugger and the profiler. Each command builds its program first.
import type { Feature } from "./feature.ts";

const foes = (count: number) => ({
  "main.ts": `const foes = Array.from({ length: ${count} }, (_, id) => ({ name: \`rat \${id}\`, hp: id }));
    const byName = new Map(foes.map((foe) => [foe.name, foe]));
    for (const foe of foes)
      foe.hp--;
    console.log(byName.size);`,
});
const debug = (...commands: string[]) => ["debug", "--batch", "-x", ...commands];

export const DEBUGGING: Feature[] = [
  {
    name: "Debugging 3,000 foes",
    files: (size) => foes(3000 * size),
    steps: {
      stop: debug("break 5", "continue"),
      "print their Map": debug("break 5", "continue", "print byName"),
      "filter them": debug(
        "break 5",
        "continue",
        "print foes.filter((foe) => foe.name.endsWith('7')).length",
      ),
    },
  },
  {
    name: "Debugging 300 turns",
    files: (size) => foes(300 * size),
    steps: { "pass a condition": debug("break 4 if foe.hp < 0", "continue") },
  },
  {
    name: "Profiling 120 frames",
    files: (size) => ({
      "main.ts": `import { halt, onFrame, screen } from "drupe";
        const fibonacci = (n: number): number => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
        onFrame(({ number }) => {
          screen.drawText(\`\${fibonacci(20 + (number % 4))}\`, 8, 8, number);
          if (number === ${120 * size}) halt();
        });`,
    }),
    steps: { run: ["run", "--headless", "--cpuprofile", "main.cpuprofile"] },
  },
];
