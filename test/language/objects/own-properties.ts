// Only a program's own properties are copied and listed, and not those that the library keeps.
class Refused extends Error {
  code = 403;
}
const error = new Refused("no", { cause: 1 });
const { code, ...others } = error;
console.log({ ...error }, { ...new RangeError("far"), extra: true }, code, others);
const builtIn = [new Map([[1, 2]]), new Set([1]), new ArrayBuffer(2), new DataView(new ArrayBuffer(2))];
console.log(builtIn.map((each) => Object.keys(each).length + Object.keys({ ...each }).length));

for (const key of ["code", "toString"]) console.log(Object.prototype.hasOwnProperty.call(error, key));

const queue = [2];
for (const end of ["push", "unshift"] as const) queue[end](end.length);
console.log(queue);

class Invalid extends Error {
  constructor(readonly errors: string[]) {
    super("invalid");
    this.name = "Invalid";
    this.cause = "typing";
  }
}
console.log(Object.entries(new Invalid(["empty"])).join(" "), `${new Invalid([])}`, new TypeError().name);
console.log(
  "cause" in new Error("a"),
  "cause" in new Error("a", {}),
  "cause" in error,
  Object.hasOwn(error, "name"),
);
