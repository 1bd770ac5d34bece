// Orbits and bouncing balls, on vectors that never change.
class Vec {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}
  static zero = new Vec(0, 0);
  add(o: Vec) {
    return new Vec(this.x + o.x, this.y + o.y);
  }
  sub(o: Vec) {
    return new Vec(this.x - o.x, this.y - o.y);
  }
  scale(k: number) {
    return new Vec(this.x * k, this.y * k);
  }
  dot(o: Vec) {
    return this.x * o.x + this.y * o.y;
  }
  get length() {
    return Math.sqrt(this.dot(this));
  }
}
interface Body {
  position: Vec;
  velocity: Vec;
  mass: number;
}
const body = ({ position = Vec.zero, velocity = Vec.zero, mass = 1 }: Partial<Body> = {}): Body => ({
  position,
  velocity,
  mass,
});
function pull(on: Body, bodies: readonly Body[]): Vec {
  return bodies
    .filter((other) => other !== on)
    .map((other) => {
      const gap = other.position.sub(on.position);
      return gap.scale(other.mass / (gap.length * gap.length * gap.length));
    })
    .reduce((sum, part) => sum.add(part), Vec.zero);
}
const advance = (bodies: readonly Body[], dt: number) =>
  bodies.map((b) => {
    const velocity = b.velocity.add(pull(b, bodies).scale(dt));
    return { ...b, velocity, position: b.position.add(velocity.scale(dt)) };
  });
function energy(bodies: readonly Body[]): number {
  let total = 0;
  bodies.forEach((a, i) => {
    total += 0.5 * a.mass * a.velocity.dot(a.velocity);
    for (const b of bodies.slice(i + 1)) total -= (a.mass * b.mass) / a.position.sub(b.position).length;
  });
  return total;
}
let system = [
  body({ mass: 1000 }),
  body({ position: new Vec(10, 0), velocity: new Vec(0, 10) }),
  body({ position: new Vec(0, -25), velocity: new Vec(6, 0), mass: 0.1 }),
];
for (let tick = 0; tick <= 600; tick++) {
  if (tick % 200 === 0) console.log(tick, energy(system), system[1].position);
  system = advance(system, 0.01);
}
const ball = { x: 5, y: 20, dx: 3, dy: 0, bounces: 0 };
while (ball.bounces < 8) {
  ball.dy -= 9.81 / 60;
  ball.x += ball.dx / 60;
  ball.y += ball.dy / 60;
  if (ball.x < 0 || ball.x > 10) ball.dx = -ball.dx;
  if (ball.y < 0) Object.assign(ball, { y: 0, dy: ball.dy * -0.7, bounces: ball.bounces + 1 });
}
console.log(ball);
export {};
