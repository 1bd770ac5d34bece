// An entity system whose components are found by their classes.
abstract class Component {
  entity!: Entity;
  update?(dt: number): void;
}
type ComponentClass<T extends Component> = new (...args: never[]) => T;
class Entity {
  private static nextId = 1;
  readonly id = Entity.nextId++;
  readonly tags = new Set<string>();
  private components = new Map<unknown, Component>();
  alive = true;
  add(...components: Component[]): this {
    for (const component of components) {
      component.entity = this;
      this.components.set(component.constructor, component);
    }
    return this;
  }
  get<T extends Component>(type: ComponentClass<T>): T | undefined {
    return this.components.get(type) as T | undefined;
  }
  update(dt: number) {
    this.components.forEach((component) => component.update?.(dt));
  }
}
class Position extends Component {
  constructor(
    public x = 0,
    public y = 0,
  ) {
    super();
  }
}
class Velocity extends Component {
  constructor(
    public dx: number,
    public dy: number,
  ) {
    super();
  }
  override update(dt: number) {
    const at = this.entity.get(Position)!;
    at.x += this.dx * dt;
    at.y += this.dy * dt;
  }
}
class Health extends Component {
  #points: number;
  constructor(readonly most: number) {
    super();
    this.#points = most;
  }
  get points() {
    return this.#points;
  }
  set points(value: number) {
    this.#points = Math.min(this.most, Math.max(0, value));
    this.entity.alive &&= this.#points > 0;
  }
}
class Poison extends Component {
  static readonly DAMAGE = 3;
  override update() {
    const health = this.entity.get(Health);
    if (health) health.points -= Poison.DAMAGE;
  }
}
class World {
  entities: Entity[] = [];
  spawn(tag: string): Entity {
    const entity = new Entity();
    entity.tags.add(tag);
    this.entities.push(entity);
    return entity;
  }
  step(dt: number) {
    for (const entity of this.entities) entity.update(dt);
    this.entities = this.entities.filter(
      (entity) => entity.alive || (console.log(`#${entity.id} dies`), false),
    );
  }
  *having<T extends Component>(type: ComponentClass<T>) {
    for (const entity of this.entities) {
      const found = entity.get(type);
      if (found) yield [entity, found] as const;
    }
  }
}
const world = new World();
world.spawn("player").add(new Position(), new Velocity(1.5, -2), new Health(20));
world.spawn("rat").add(new Position(4, 4), new Health(7), new Poison());
world.spawn("rock").add(new Position(9));
for (let tick = 0; tick < 4; tick++) {
  world.step(0.25);
  for (const [entity, { x, y }] of world.having(Position))
    console.log(tick, [...entity.tags][0], x, y, entity.get(Health)?.points ?? "-");
}
export {};
