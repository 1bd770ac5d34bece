class Stack extends Array<number> {}
class Bytes extends Uint8Array {}
const labelled = Object.assign([1, 2], { label: "pair" });
const long = Object.assign([10, 200, 3, 4, 5, 6, 7], { unit: 1 });
const stray: number[] = [];
stray[-1] = 5;
console.log(Stack.of(1, 2), new Stack(), new Bytes(2), labelled, stray, [[[Stack.of(1), stray]]]);
console.log(long);
