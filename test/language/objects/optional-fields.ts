interface Options {
  first?: number;
  second?: string;
  third?: Options;
}
const options: Options = {};
console.log(options.first, "first" in options, Object.keys(options));
options.second = "b";
options.first = 0;
options.third = { first: undefined };
console.log(options.first, "first" in options, "first" in options.third, Object.keys(options));
delete options.second;
console.log(options, delete options.third?.third?.first);
