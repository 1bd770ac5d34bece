const record: Record<string, number> = { b: 1, a: 2, 10: 3, 2: 4 };
record.c = 5;
for (const key in record) {
  delete record.a;
  console.log(key, record[key]);
}
for (const index in ["x", "y"]) console.log(index, typeof index);
class Point {
  x = 1;
  y?: number;
  move(): void {}
}
for (const key in new Point()) console.log(key);
