function failOver(limit: number, value: number): number {
  if (value > limit) throw new RangeError(`${value} is over ${limit}`);
  return value;
}
let progress = 0;
let state: string | number = "start";
try {
  for (let i = 0; ; i++) {
    state = i + 0.5;
    progress += failOver(3, i);
    state = "between";
  }
} catch (error) {
  if (error instanceof RangeError) console.log(error.name, error.message, progress, state);
}
try {
  [1, 2, 3].map((value) => failOver(2, value));
} catch (error) {
  console.log(String(error));
}
for (const thrown of [1.5, "text", null, undefined, { code: 7 }]) {
  try {
    throw thrown;
  } catch (error) {
    console.log(error);
  }
}
