// Rooms, things and a table of commands.
type Way = "north" | "south" | "east" | "west";
interface Item {
  name: string;
  weight: number;
  use?: (game: Game) => string;
}
interface Room {
  title: string;
  exits: Partial<Record<Way, Room>>;
  items: Item[];
  locked?: boolean;
}
const OPPOSITE = { north: "south", south: "north", east: "west", west: "east" } as const;
const room = (title: string, ...items: Item[]): Room => ({ title, exits: {}, items });
function connect(from: Room, way: Way, to: Room) {
  from.exits[way] = to;
  to.exits[OPPOSITE[way]] = from;
}
const capitalise = (text: string) => text[0].toUpperCase() + text.slice(1);
function list(names: string[]): string {
  return names.length < 2
    ? names[0] || "nothing"
    : `${names.slice(0, -1).join(", ")} and ${names[names.length - 1]}`;
}
class Game {
  bag: Item[] = [];
  turns = 0;
  constructor(public here: Room) {}
  go(way: string): string {
    const next = this.here.exits[way as Way];
    if (!next) return "no way through";
    if (next.locked) return `the ${next.title} is locked`;
    this.here = next;
    return this.look();
  }
  look(): string {
    return `${this.here.title}: ${list(this.here.items.map((item) => item.name))}; exits ${list(Object.keys(this.here.exits))}`;
  }
  take(name: string): string {
    const index = this.here.items.findIndex((item) => item.name === name);
    if (!~index) return `no ${name} here`;
    if (this.bag.reduce((load, item) => load + item.weight, this.here.items[index].weight) > 5)
      return "too heavy";
    this.bag.push(...this.here.items.splice(index, 1));
    return "taken";
  }
  use(name: string): string {
    return this.bag.find((item) => item.name === name)?.use?.(this) ?? "nothing happens";
  }
  perform(line: string): string {
    const [verb, noun = ""] = line.trim().toLowerCase().split(" ");
    this.turns++;
    const known = ["go", "look", "take", "use"] as const;
    const command = known.find((each) => each.startsWith(verb));
    return command ? this[command](noun) : `what is "${verb}"?`;
  }
}
const vault = room(
  "vault",
  { name: "gold", weight: 4.5 },
  { name: "gem", weight: 0.1 },
  { name: "crown", weight: 2 },
);
vault.locked = true;
const hall = room("hall");
const cellar = room("cellar", {
  name: "key",
  weight: 1,
  use(game) {
    if (game.here !== hall) return "no lock here";
    delete vault.locked;
    return "click";
  },
});
connect(hall, "west", cellar);
connect(hall, "north", vault);
const game = new Game(hall);
for (const line of "look/go north/ GO West /t key/use key/dance/g east/use key/go north/take gold/take gem/use gem/l".split(
  "/",
)) {
  console.log(`> ${line.trim()}\n${capitalise(game.perform(line))}.`);
}
console.log(
  game.turns,
  game.bag.map(({ name }) => name),
  "locked" in vault,
);
export {};
