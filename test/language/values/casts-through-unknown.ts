const box: { value: number } = { value: 1 };
(box as unknown as { value: string }).value = "now text";
console.log(box.value, typeof box.value);
const numbers = [1, 2];
(numbers as unknown[]).push({ deep: [true] }, "x");
console.log(numbers, numbers.length);
const loose: any = { a: 1 };
loose.b = { c: [1.5] };
loose.a += "1";
loose["d" + 1] = () => loose.b.c[0] * 2;
console.log(loose.a, loose.d1(), loose.absent, loose.absent?.deeper, loose.a * 2, -loose.a, loose.a > 5);
class Cat {
  lives = 9;
}
const duck = { lives: 0.5 } as Cat;
console.log(duck.lives + new Cat().lives, duck instanceof Cat, ("abc" as unknown as number[]).length);
const empty = {} as { later: number; text: string };
empty.text = "set";
empty.later = 2 ** 40;
console.log(empty);
