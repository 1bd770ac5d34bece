class Animal {
  static kingdom = "animals";
  static create<T>(this: new (name: string) => T, name: string): T {
    return new this(name);
  }
  static title(): string {
    return this.kingdom;
  }
  protected energy = 1;
  constructor(readonly name: string) {}
  speak(): string {
    return `${this.name} makes a sound`;
  }
  get level(): number {
    return this.energy;
  }
  set level(value: number) {
    this.energy = value;
  }
}
class Dog extends Animal {
  static override kingdom = "dogs";
  static override title(): string {
    return `${super.title()}!`;
  }
  override speak(): string {
    return [1].map(() => `${super.speak()}: woof`)[0];
  }
  override get level(): number {
    return super.level * 10;
  }
  override set level(value: number) {
    super.level = value + 0.5;
  }
}
class Puppy extends Dog {}
for (const animal of [new Animal("cat"), Dog.create("dog"), Puppy.create("pup")]) {
  animal.level = 2;
  console.log(
    animal.speak(),
    animal.level,
    animal instanceof Dog,
    animal instanceof Puppy,
    animal.constructor.name,
  );
}
console.log(Animal.title(), Puppy.title(), [] instanceof Array, new Dog("d") instanceof Object);
