const numbers = [1, 2.5];
const set = new Set(numbers);
const map = new Map([[1, "one"]]);
const bytes = new Uint8Array([0, 1]);
for (let i = 0; i < 3; i++) {
  const wanted = numbers[i];
  console.log(set.has(wanted), map.get(wanted), map.has(wanted), numbers.includes(wanted));
  console.log(
    numbers.indexOf(wanted),
    numbers.lastIndexOf(wanted),
    bytes.includes(wanted),
    set.delete(wanted),
  );
}
