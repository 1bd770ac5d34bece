const name = "module";
function shadow(name: string, read = () => name): string {
  {
    const name = "block";
    try {
      throw "caught";
    } catch (name) {
      return [name, read()].join();
    } finally {
      console.log(name);
    }
  }
}
console.log(shadow("parameter"), name);
for (const round of [1, 2]) {
  let fresh: number | undefined;
  function remember(): number {
    return (fresh = (fresh ?? 0) + round);
  }
  console.log(remember(), remember());
}
function inFinally(): (() => number)[] {
  const made: (() => number)[] = [];
  for (let i = 0; i < 2; i++) {
    try {
      if (i === 0) continue;
    } finally {
      let count = i * 10;
      class Local {
        next = () => ++count;
      }
      made.push(new Local().next);
    }
  }
  return made;
}
console.log(inFinally().map((next) => next() + next()));
const $ = { $value: 1, constructor: 2, "two words": 3, 1.5: 4 };
console.log($.$value, $.constructor, $["two words"], $[1.5], Object.keys($));
