class ParseError extends SyntaxError {
  constructor(readonly line: number) {
    super(`bad line ${line}`, { cause: "typo" });
    this.name = "ParseError";
  }
}

const errors = [
  new Error(),
  new TypeError("wrong"),
  RangeError("far"),
  new AggregateError([1], "many"),
  new ParseError(3),
];
for (const error of errors) {
  console.log(
    `${error}`,
    error.name,
    error.message,
    error.cause,
    error instanceof SyntaxError,
    Object.keys(error).sort(),
  );
}
console.log(errors[1].stack!.split("\n")[0], errors[4].constructor.name);
