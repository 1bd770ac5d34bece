const readers: (() => number)[] = [];
const show = () =>
  console.log(
    readers
      .splice(0)
      .map((read) => read())
      .join(),
  );
for (let i = 0; i < 3; i++) readers.push(() => i);
show();
for (let i = 0; i < 6; i++) {
  readers.push(() => i);
  i++;
}
show();
for (let i = 0; i < 3; i++) readers.push(() => (i += 10));
show();
for (let i = 0, first = () => i; i < 3; i++) readers.push(first);
show();
for (let i = 0; i < 3; readers.push(() => i), i++);
show();
for (var shared = 0; shared < 3; shared++) readers.push(() => shared);
show();
for (let value of [1, 2]) {
  readers.push(() => value);
  value *= 5;
}
show();
function outside(): void {
  let n = 0;
  while (n < 3) {
    n++;
    const copy = n;
    readers.push(() => n * 10 + copy);
  }
}
outside();
show();
