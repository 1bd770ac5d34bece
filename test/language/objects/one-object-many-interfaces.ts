interface HasX {
  x: number;
}
interface HasY {
  y: number;
}
class Body {
  mass = 1;
  y = 2;
  x = 3;
}
const things: (HasX & HasY)[] = [{ x: 1, y: 2 }, { y: 3, x: 4 }, new Body()];
const moveX = (thing: HasX) => (thing.x += 0.5);
const moveY = (thing: HasY) => (thing.y *= -1);
const names = new Map<object, string>();
things.forEach((thing, index) => names.set(thing, `thing ${index}`));
for (const thing of things) {
  const view: HasX = thing;
  moveX(view);
  moveY(thing);
  console.log(thing.x, thing.y, names.get(view), view === thing);
}
const sizes: { length: number }[] = ["abc", [1], { length: 0.5 }, new Uint8Array(4)];
console.log(sizes.map((each) => each.length).join());
