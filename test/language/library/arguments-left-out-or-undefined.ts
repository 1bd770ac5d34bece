// These methods tell an argument that is left out from one that is undefined, however they are called.
const digits = [1, 2, 1, 3];
console.log(digits.lastIndexOf(1), digits.lastIndexOf(1, undefined));
console.log(new Uint8Array(digits).lastIndexOf(1), new Uint8Array(digits).lastIndexOf(1, undefined));
const start: [number] = [1];
console.log(digits.lastIndexOf(...start), digits.toSpliced(...start), digits.toSpliced(1, undefined));
console.log([...digits].splice(...start), [...digits].splice(1, undefined));
const add: [(a: number, b: number) => number] = [(a, b) => a * 10 + b];
console.log(digits.reduce(...add), digits.reduceRight(...add));
console.log(digits.reduce<number | undefined>((total, x) => (total ?? 100) + x, undefined));

// A search shows its callback the holes that a far write left.
const sparse: number[] = [];
sparse[2] = 5;
console.log(
  sparse.findIndex((x) => x === undefined),
  sparse.find((x) => x !== undefined),
);
