const numbers = [5, 1, 4, 1, NaN, -0, 2.5];
for (const from of [-100, -3, -0.5, 0, 2, 3.9, 100, NaN]) {
  console.log(
    numbers.indexOf(1, from),
    numbers.lastIndexOf(1, from),
    numbers.includes(4, from),
    numbers.at(from),
  );
}
console.log(numbers.indexOf(NaN), numbers.includes(NaN), numbers.includes(0), numbers.lastIndexOf(1));
console.log(
  numbers.find((n) => n < 2),
  numbers.findIndex((n) => n < 2),
  numbers.find((n) => n > 9),
);
console.log(
  numbers.findLast((n) => n === 1),
  numbers.findLastIndex((n, i) => n === 1 && i < 3),
);
console.log(
  numbers.some((n) => n > 4),
  numbers.every((n) => n > 0),
  [].every(() => false),
);

const words = ["pear", "fig", "plum"];
console.log(
  words.indexOf("f" + "ig".slice(0)),
  words.includes("Fig"),
  words.join(),
  words.join(""),
  words.join(" - "),
);
console.log(
  words.reduce((all, word) => all + word),
  words.reduceRight((all, word) => all + word),
);
console.log(
  words.reduce((sum, word, i) => sum + word.length * i, 0.5),
  words.reduceRight((all, word) => all + word, "!"),
);
console.log([...words.keys()].join(), [...words.values()].join(), [...words.entries()].join(";"));
console.log([1, [2, [3, null]], undefined, true].join("|"), String([[], []]), `${[1.5, -0]}`);

try {
  ([] as number[]).reduce((a, b) => a + b);
} catch (error) {
  console.log(String(error));
}
