function* average(): Generator<number, string, number> {
  let [total, count] = [0, 0];
  while (count < 3) total += yield count++ === 0 ? 0 : total / (count - 1);
  return `${total} ${[yield -1, yield -2]}`;
}
const running = average();
for (const value of [0, 1, 2, 4, 5, 6, 7]) console.log(running.next(value));
function* eager(value = console.log("default is evaluated at the call")) {
  console.log("body is not", value);
}
const waiting = eager();
console.log("between");
waiting.next();
