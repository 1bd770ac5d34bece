class Base {
  value?: number | string = 1;
  kept = "base";
  handler = () => "field";
  constructor(public given?: number) {}
}
class Derived extends Base {
  override value = "derived";
  declare kept: string;
  constructor(public override given = 5) {
    super(1);
  }
}
const derived = new Derived();
console.log(derived.value, derived.kept, derived.given, derived.handler(), Object.keys(derived));
class Counter {
  static instances: Counter[] = [];
  static readonly origin = new Counter();
  static next = () => this.instances.length;
  readonly id = Counter.instances.push(this);
}
class Special extends Counter {}
console.log(new Special().id, Counter.origin.id, Special.next(), Special.instances === Counter.instances);
