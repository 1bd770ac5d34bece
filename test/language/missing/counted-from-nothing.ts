const [summed, stepped, complemented, masked]: Record<string, number>[] = [{}, {}, {}, {}];
for (const word of ["a", "b", "a"]) {
  summed[word] = summed[word] + 1 || 1;
  stepped[word] = ++stepped[word] || 1;
  complemented[word] = ~~complemented[word] + 1;
  masked[word] = (masked[word] | 0) + 1;
}
console.log(summed, stepped, complemented, masked);

const digits = [7];
console.log(~~digits[0] + ~~digits[1]);
