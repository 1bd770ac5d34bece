// A field that is changed and then put right is seen only as it is left, unless other code looks in between.
class Dial {
  value = 0;
  seen = 0;

  turn(by: number): void {
    this.value += by;
    if (this.value > 9) this.value = 0;
  }
}
const dial = new Dial();
for (let i = 0; i < 7; i++) dial.turn(4);
console.log(dial.value, dial.value > 9);

function clamped<T extends { level: number }>(make: () => T, step: (gauge: T) => void): void {
  const gauge = make();
  for (let i = 0; i < 5; i++) step(gauge);
  console.log(gauge.level);
}

// By a call.
const report = (gauge: { level: number }): void => console.log(gauge.level > 9 ? "over" : "within");
clamped(
  () => ({ level: 0 }),
  (gauge) => {
    gauge.level += 7;
    report(gauge);
    if (gauge.level > 9) gauge.level = 0;
  },
);

// Under another name.
const aliased = { level: 0 };
clamped(
  () => aliased,
  (gauge) => {
    gauge.level += 7;
    console.log(aliased.level > 9);
    if (gauge.level > 9) gauge.level = 0;
  },
);

// By a getter, and by a conversion.
class Watched {
  level = 0;
  get isOver(): boolean {
    return this.level > 9;
  }
  valueOf(): number {
    return this.level > 9 ? 1 : 0;
  }
}
clamped(
  () => new Watched(),
  (gauge) => {
    gauge.level += 7;
    const isOver = gauge.isOver;
    if (gauge.level > 9) gauge.level = 0;
    gauge.level += 6;
    const asNumber = +gauge;
    if (gauge.level > 9) gauge.level = 1;
    console.log(isOver, asNumber);
  },
);

// By a handler.
const fragile = { level: 0 };
function strain(missing: number[][]): void {
  fragile.level += 20;
  missing[1].length = 0;
  if (fragile.level > 9) fragile.level = 0;
}
try {
  strain([[], []]);
  strain([[]]);
} catch {
  console.log(fragile.level > 9);
}

// A test of the value that was read says nothing of what the field is left with.
const wrapping = { count: 0 };
for (let i = 0; i < 4; i++) {
  const reached = ++wrapping.count;
  if (wrapping.count > 1) wrapping.count = 0;
  const again = wrapping.count;
  if (wrapping.count === 1) console.log(reached, again);
}

// Other code may assign it between a test and the next read.
let lives = 3;
const bonus = (): number => (lives += 2 ** 33);
function lose(isLucky: boolean): void {
  if (lives > 5) return;
  if (isLucky) bonus();
  lives = lives - 1;
}
lose(false);
lose(true);
console.log(lives);

// The object may be another by then.
const stage = { hero: { x: 0 } };
const first = stage.hero;
const swap = (): object => (stage.hero = { x: 0 });
function walk(swaps: boolean): void {
  stage.hero.x += 50;
  if (swaps) swap();
  if (stage.hero.x > 9) stage.hero.x = 9;
}
walk(false);
walk(true);
console.log(first.x, first.x > 9, stage.hero.x);

// A setter need not keep what it is given.
class Doubler {
  private kept = 0;
  get level(): number {
    return this.kept;
  }
  set level(value: number) {
    this.kept = value * 2.5;
  }
}
clamped(
  () => new Doubler(),
  (gauge) => {
    gauge.level += 1;
    if (gauge.level > 40) gauge.level = 1;
  },
);

// An index is bounded by the access that follows its step.
class Stack {
  items: number[] = [];
  size = 0;
  push(item: number): void {
    this.items[this.size++] = item;
  }
  pop(): number {
    return this.items[--this.size];
  }
}
const stack = new Stack();
[1, 2, 3].forEach((item) => stack.push(item));
console.log(stack.pop(), stack.pop(), stack.pop(), stack.pop(), stack.size);
stack.push(4);
console.log(stack.size, stack.pop(), stack.items.length);

// -0 is kept where it can be told from 0.
const [quiet, loud] = [{ speed: 0 }, { pace: 0 }];
let drift = 0;
for (let i = 0; i < 3; i++) {
  quiet.speed = -quiet.speed;
  loud.pace = -loud.pace;
  drift = -drift;
  console.log(quiet.speed + 1, 1 / loud.pace, drift);
  if (i === 1) [quiet.speed, loud.pace, drift] = [2, 2, 2];
}

export {};
