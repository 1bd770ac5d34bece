function* read(values: number[]) {
  for (let i = 0; ; i++) {
    yield values[i] * 2; // panics: number
  }
}
for (const value of read([1, 2])) console.log(value);
