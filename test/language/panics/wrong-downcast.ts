class Animal {}
class Dog extends Animal {
  bark(): string {
    return "woof";
  }
}
for (const animal of [new Dog(), new Animal()]) {
  console.log((animal as Dog).bark()); // panics: bark
}
