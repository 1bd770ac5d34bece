const temperature = {
  celsius: 0,
  get fahrenheit() {
    return this.celsius * 1.8 + 32;
  },
  set fahrenheit(value: number) {
    this.celsius = (value - 32) / 1.8;
  },
};
temperature.fahrenheit += 18;
const plain = { fahrenheit: 1 };
for (const each of [temperature, plain]) console.log(each.fahrenheit++, each.fahrenheit);
console.log(temperature.celsius, Object.keys(temperature));
