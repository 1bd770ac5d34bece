const seen: number[] = [];
seen[3] = 1.5;
console.log([...seen].map((value) => value ?? 0));

const named: string[] = [];
named[1] = "b";
console.log(Array.from(named), named.toReversed());

const flags: number[] = [];
flags[2] = 1;
console.log(Array.from(flags, (flag) => (flag ? "on" : "off")));
