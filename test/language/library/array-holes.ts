function holey(): (number | undefined)[] {
  const array = new Array<number | undefined>(6);
  array[1] = 10;
  array[4] = 40.5;
  array[3] = 30;
  return array;
}

console.log(holey(), 0 in holey(), 1 in holey(), Object.keys(holey()));
console.log(
  holey().map((n) => n! * 2),
  holey().filter(() => true),
  holey().slice(1, 5),
  holey().concat(holey()),
);
console.log(
  holey().indexOf(undefined),
  holey().includes(undefined),
  holey().findIndex((n) => n === undefined),
);
console.log(
  holey().reverse(),
  holey().sort(),
  holey().fill(1, 2, 4),
  holey().copyWithin(0, 2),
  holey().join("-"),
);
console.log(
  [...holey()],
  holey().toReversed(),
  holey().flat(),
  holey().reduce((a, b) => a! + b!),
);

const array = holey();
console.log(array.shift(), array.shift(), array.pop(), array.push(7), array.unshift(8), array);
console.log(array.splice(1, 2, 1, 2, 3), array);
array.length = 8;
array[10] = 1;
console.log(array);
array.length = 3;
console.log(array);

const backwards: number[] = [];
for (let i = 200; i >= 0; i--) backwards[i] = i;
console.log(
  backwards.reduce((a, b) => a + b),
  [...backwards].length,
);
