type Shape =
  | { kind: "circle"; radius: number }
  | { kind: "square" | "diamond"; side: number }
  | { kind: "group"; parts: Shape[] }
  | { readonly kind: "dot" };

function area(shape: Shape): number {
  switch (shape.kind) {
    case "circle":
      return 3 * shape.radius ** 2;
    case "square":
    case "diamond":
      return shape.side ** 2;
    case "group":
      return shape.parts.reduce((sum, part) => sum + area(part), 0);
    case "dot":
      return 0;
  }
}

const changing: Shape = { kind: "square", side: 1.5 };
const computed: Shape = {
  get kind() {
    return "dot" as const;
  },
};
const built = { kind: ["cir", "cle"].join(""), radius: 2 } as Shape;
const all: Shape[] = [changing, computed, built, { kind: "group", parts: [changing, { kind: "dot" }] }];
console.log(all.map(area));
changing.kind = "diamond";
console.log(all.map((shape) => (shape.kind === "dot" || shape.kind === "circle" ? shape.kind : area(shape))));

// The kind changes between its reading and its test.
const door: { state: "open" | "shut"; width: number } = { state: "open", width: 2 };
const before = door.state;
door.state = "shut";
if (before === "open") console.log(door.state, door.width);

type Result = { ok: true; value: number } | { ok: false; error: string };
const results: Result[] = [
  { ok: true, value: 0.5 },
  { ok: false, error: "none" },
];
for (const result of results) console.log(result.ok ? result.value * 2 : result.error.length);

const pets: ({ fins: number } | { legs?: number })[] = [{ fins: 2 }, { legs: 4 }, {}];
for (const pet of pets) console.log("fins" in pet ? pet.fins : "legs" in pet ? pet.legs : "neither");

function describe(value: string | number | boolean | null): string {
  if (typeof value === "string" || typeof value === "number") return value.toString().toUpperCase();
  return value === null || value === false ? "nothing" : "yes";
}
console.log(["a", 1.5, true, false, null].map(describe));
