class Declared extends Error {
  constructor(
    public override message: string,
    readonly code: number,
  ) {
    super(message);
  }
}
class Assigned extends Error {
  constructor() {
    super();
    this.name = "Assigned";
    this.message = "later";
  }
}
class Computed extends Error {
  override get message(): string {
    return "computed";
  }
}
class Caused extends Error {
  override cause = "declared";
}
const errors = [
  new Error(),
  new Error("given", { cause: 1 }),
  new Declared("declared", 2),
  new Assigned(),
  new Computed(),
  new Caused("caused", { cause: "given" }),
  new AggregateError([1], "many"),
];
for (const error of errors) {
  console.log(String(error), { ...error }, Object.hasOwn(error, "message"));
  console.log(Object.getOwnPropertyNames(error).sort());
}

// `new` may be left out.
console.log(String(Error("plain")), RangeError("range") instanceof RangeError, AggregateError([1]).errors);
