class Counter {
  static total = 1;
  static reset(): void {}
  static get isEmpty(): boolean {
    return false;
  }
  static make = () => new Counter();
}
class Timer extends Counter {
  static unit = "s";
}
console.log(Object.keys(Counter), Object.keys(Timer), { ...Counter }, Counter, Timer);
console.log(Object.hasOwn(Counter, "reset"), Object.keys(Math), Object.keys(Number), Object.keys(Uint8Array));
