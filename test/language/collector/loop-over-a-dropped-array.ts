// A loop still reads an array that nothing else refers to, through an address that runs ahead of it or behind.
function lagging(length: number, lag: number): number {
  const values = Float64Array.from({ length }, (_, i) => i + 0.5);
  let total = 0;
  for (let i = 0; i < length; i++) {
    const litter = new Float64Array(length).fill(-1000);
    if (i >= lag) total += values[i - lag] + litter.length;
  }
  return total;
}

for (const length of [5, 30]) console.log(lagging(length, 4), lagging(length, 20));
