// A seeded mix of changes to arrays, with holes and without, to Maps under iteration, and to strings.
let seed = 7;
const random = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
let hash = 0;
function note(text: string): void {
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
}

function shuffleAbout<T>(make: () => T, withHoles: boolean): void {
  let array: T[] = [];
  for (let step = 0; step < 400; step++) {
    const [a, b] = [random(array.length + 6) - 3, random(array.length + 6) - 3];
    switch (random(withHoles ? 16 : 13)) {
      case 0:
        array.push(make(), make(), make());
        break;
      case 1:
        array.unshift(make());
        break;
      case 2:
        note(`${array.shift()}`);
        break;
      case 3:
        note(`${array.pop()}`);
        break;
      case 4:
        note(array.splice(a, b % 4).join());
        break;
      case 5:
        note(array.splice(a, 1, make(), make()).join());
        break;
      case 6:
        array.reverse();
        break;
      case 7:
        array.copyWithin(a, b);
        break;
      case 8:
        array.fill(make(), a, a + 2);
        break;
      case 9:
        array = array.slice(a % 3).concat(array.slice(0, 4));
        break;
      case 10:
        array = array.map((item) => item);
        break;
      case 11:
        if (a === b) array.sort();
        break;
      case 12:
        array[array.length] = make();
        break;
      case 13:
        array[a + 3] = make();
        break;
      case 14:
        array.length = Math.abs(a);
        break;
      case 15:
        delete array[Math.abs(a)];
        break;
    }
    note(array.join() + array.length);
    array.forEach((_, i) => (hash = (hash * 33 + i) | 0));
  }
  console.log(array.length, hash);
}
for (const withHoles of [false, true]) {
  shuffleAbout(() => random(100), withHoles);
  shuffleAbout(() => random(100) / 8, withHoles);
  shuffleAbout(() => (random(2) ? `s${random(100)}` : random(100) / 8), withHoles);
}

const map = new Map<string, number>();
const cursors = [map.entries(), map.entries(), map.entries()];
for (let step = 0; step < 3000; step++) {
  const key = `k${random(90)}`;
  const choice = random(100);
  if (choice < (step % 1000 < 500 ? 60 : 8)) map.set(key, step);
  else if (choice < 88) note(`${map.delete(key)}${map.get(`k${random(90)}`)}`);
  else if (choice < 98) note(`${cursors[step % 3].next().value}`);
  else if (random(9) === 0) map.clear();
  else cursors[step % 3] = map.entries();
}
console.log([...map].join(), hash);

const texts = ["", "a", "€uro", "a text that is long enough for a buffer"];
for (let step = 0; step < 1500; step++) {
  const [left, right] = [texts[random(4)], random(3) ? `${step}` : texts[random(4)]];
  const joined = random(3) ? left + right : right + left;
  texts[random(4)] =
    joined.length > 300 || random(9) === 0 ? joined.slice(random(5), 1 + random(90)) : joined;
  if (step % 10 === 0) texts.forEach(note);
}
console.log(hash);
