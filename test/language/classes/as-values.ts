type Constructor<T> = new (...args: any[]) => T;
class Entity {
  constructor(
    public x: number,
    public y: number,
  ) {}
}
function withSpeed<T extends Constructor<Entity>>(Base: T, speed: number) {
  return class Moving extends Base {
    step(): this {
      this.x += speed;
      return this;
    }
    isSameKind(other: unknown): boolean {
      return other instanceof Moving;
    }
  };
}
const [Slow, Fast] = [withSpeed(Entity, 1), withSpeed(Entity, 2.5)];
const [slow, fast] = [new Slow(0, 1), new Fast(0, 2)];
console.log(
  slow.step().step().x,
  fast.step().x,
  fast.y,
  slow.isSameKind(slow),
  slow.isSameKind(fast),
  Slow.name,
);
function local(start: number): number {
  class Link {
    static made = 0;
    value = start + Link.made++;
    next = (): Link => new Link();
  }
  return new Link().next().next().value;
}
const Anonymous = class {};
console.log(local(10), local(20), Anonymous.name);
