function* guarded(name: string) {
  try {
    yield 1;
    yield 2;
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    console.log("closing", name);
  }
}
for (const _ of guarded("break")) break;
(() => {
  for (const _ of guarded("return")) return;
})();
try {
  for (const _ of guarded("throw")) throw "out";
} catch (error) {
  console.log(error);
}
const [taken] = guarded("pattern");
const thrownInto = guarded("thrown into");
console.log(taken, thrownInto.next(), thrownInto.throw("it"), thrownInto.next(), thrownInto.next());
console.log(guarded("never started").return(undefined));
function* stubborn(): Generator<string, string> {
  try {
    yield "first";
  } finally {
    yield "cleanup";
  }
  return "end";
}
const slow = stubborn();
console.log(slow.next(), slow.return("early"), slow.next(), slow.next());
function* failing() {
  yield 1;
  throw new Error("inside");
}
const failed = failing();
try {
  console.log([...failed]);
} catch (error) {
  console.log(`${error}`, failed.next());
}
