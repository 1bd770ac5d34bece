const values: unknown[] = [() => 1, { not: "callable" }];
for (const value of values) {
  console.log((value as () => number)()); // panics: function
}
