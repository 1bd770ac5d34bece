// A typed emitter and a store on top of it.
type Listener<Args extends unknown[]> = (...args: Args) => void;
class Emitter<Events extends Record<string, unknown[]>> {
  private listeners: { [K in keyof Events]?: Listener<Events[K]>[] } = {};
  on<K extends keyof Events>(event: K, listener: Listener<Events[K]>): () => void {
    (this.listeners[event] ??= []).push(listener);
    return () => this.off(event, listener);
  }
  once<K extends keyof Events>(event: K, listener: Listener<Events[K]>) {
    const stop = this.on(event, (...args) => {
      stop();
      listener(...args);
    });
  }
  off<K extends keyof Events>(event: K, listener: Listener<Events[K]>) {
    this.listeners[event] = this.listeners[event]?.filter((other) => other !== listener);
  }
  emit<K extends keyof Events>(event: K, ...args: Events[K]): number {
    const list = this.listeners[event] ?? [];
    list.forEach((listener) => listener(...args));
    return list.length;
  }
}
type GameEvents = { score: [points: number, reason: string]; move: [to: { x: number; y: number }]; over: [] };
class Scoreboard {
  total = 0;
  history: string[] = [];
  constructor(events: Emitter<GameEvents>) {
    events.on("score", this.onScore.bind(this));
    events.once("over", this.onOver);
  }
  onScore(points: number, reason: string) {
    this.total += points;
    this.history.push(`${reason} ${points >= 0 ? "+" : ""}${points}`);
  }
  onOver = () => console.log(`final ${this.total}:`, this.history);
}
const events = new Emitter<GameEvents>();
const board = new Scoreboard(events);
const stopWatching = events.on("move", ({ x, y }) => {
  if (x === y) events.emit("score", x * 2.5, "diagonal");
});
function debounce<Args extends unknown[]>(action: Listener<Args>, every: number): Listener<Args> {
  let calls = 0;
  return (...args) => {
    if (++calls % every === 0) action(...args);
  };
}
events.on(
  "move",
  debounce((to) => console.log("at", to), 3),
);
for (let step = 1; step <= 7; step++) {
  if (step === 6) stopWatching();
  events.emit("move", { x: step, y: step % 2 ? step : 0 });
}
events.emit("score", -4, "penalty");
console.log(events.emit("over"), events.emit("over"), board.total);
export {};
