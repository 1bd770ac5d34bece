// Neither operand is known, so either may be NaN or the -0.
const values = [0, -0, 1.5, -1.5, NaN, Infinity, -Infinity];
const withoutNan = [0, -0, 1.5, -1.5];
for (const a of values) for (const b of values) console.log(a, b, Math.min(a, b), Math.max(a, b));
for (const a of withoutNan) for (const b of withoutNan) console.log(a, b, Math.min(a, b), Math.max(a, b));
for (const a of values) for (const b of withoutNan) console.log(a, b, Math.min(a, b), Math.max(b, a));
