const values: unknown[] = [0, -0, 1, NaN, "", "0", " ", null, undefined, false, true, [], {}, () => 0, 0.5];
console.log(values.map((value) => (value ? "T" : "f")).join(""));
console.log(values.map((value) => !value).join());
console.log(values.map((value) => typeof value).join());
console.log(values.map((value) => typeof (value ?? 1)).join());
console.log(values.map((value) => typeof (value && "x") + typeof (value || 1)).join());
