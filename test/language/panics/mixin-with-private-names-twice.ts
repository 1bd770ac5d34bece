const counted = <Base extends new (...args: any[]) => object>(base: Base) =>
  // prettier-ignore
  class extends base { // panics: applied twice
    #count = 0;
    bump(): number {
      return ++this.#count;
    }
  };
const Twice = counted(counted(class {}));
console.log(new Twice().bump());
