// Node would convert the array to text; what matters is that its memory is not read as a string.
const parts: unknown[] = ["b", [7, 8, 9]];
for (const part of parts) {
  console.log("abc".includes(part as any)); // panics: given to the library
}
