const kept: Float64Array[] = [];
for (;;) kept.push(new Float64Array(4_000_000)); // panics: out of memory
