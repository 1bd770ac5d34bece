const double = (value: number) => value * 2;
const values = [1.5];
console.log(double(values[0]));
console.log(double(values[1])); // panics: values[1] is missing
