const depth = (n: number): number => depth(n + 1) + 1; // panics: stack overflow
console.log(depth(0));
