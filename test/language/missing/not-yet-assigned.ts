let timer: number;
let best: number;
function restart(): void {
  clearTimeout(timer);
  if (best === undefined) best = 0;
  best += 0.5;
  timer = 0;
}
restart();
restart();
class Ship {
  speed!: number;
  reset(): number {
    return (this.speed ??= 1.5) * 2;
  }
}
const ship = new Ship();
console.log(
  ship.speed,
  ship.reset(),
  [0].map(() => best),
);
