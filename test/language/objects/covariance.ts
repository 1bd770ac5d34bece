const integers = [1, 2, 3];
const anything: (number | string | null)[] = integers;
anything.push("four", null);
anything[0] = 0.5;
console.log(integers, anything === integers);
const narrow = { value: 1 };
const wide: { value: number | string } = narrow;
wide.value = "changed";
console.log(narrow.value);
