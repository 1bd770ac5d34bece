const values: unknown[] = [1, "two"];
for (const value of values) {
  console.log((value as number) * 2); // panics: number
}
