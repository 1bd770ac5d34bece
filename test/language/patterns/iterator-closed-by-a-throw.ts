function* source() {
  try {
    yield undefined;
    yield 2;
  } finally {
    console.log("closed");
  }
}
function fail(): number {
  throw new Error("no default");
}
try {
  const [first = fail()] = source();
  console.log(first);
} catch (error) {
  console.log(String(error));
}

function* asking(): Generator<string, void, number> {
  const [first = yield "?"] = source();
  console.log(first);
}
const question = asking();
console.log(question.next(), question.return());
