const values = [1, 2, 3];
let sum = 0;
for (let i = 0; i <= values.length; i++) {
  sum += values[i]; // panics: number
}
console.log(sum);
