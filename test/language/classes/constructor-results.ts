class Settings {
  static only: Settings | undefined;
  volume = 5;
  constructor(readonly owner: string) {
    if (Settings.only) return Settings.only;
    Settings.only = this;
  }
}
const first = new Settings("a");
first.volume++;
console.log(new Settings("b") === first, new Settings("c"));

// After `super`, `this` is what the parent returned.
class Stamp {
  constructor(target: object) {
    return target;
  }
}
class Marked extends Stamp {
  #mark = 7;
  note?: string;
  constructor(
    target: object,
    public by = "me",
  ) {
    super(target);
    console.log(this === target);
  }
  static markOf(value: object): number {
    return #mark in value ? value.#mark : -1;
  }
}
class Quiet extends Stamp {
  level = 1.5;
}
const plain = { x: 1 };
console.log(
  Object.is(new Marked(plain), plain),
  plain,
  Marked.markOf(plain),
  Marked.markOf({}),
  plain instanceof Marked,
);
console.log(new Quiet({ y: 2 }));

const make = <T>(type: new () => T): T => new type();
class Callable {
  constructor() {
    return () => "called";
  }
}
class Ignored {
  constructor() {
    return 5;
  }
}
console.log((make(Callable) as () => string)(), make(Ignored));
