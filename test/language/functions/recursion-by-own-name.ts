function outer(depth: number): number[] {
  const visited: number[] = [];
  function walk(n: number): void {
    visited.push(n);
    if (n < depth) [1, 2].forEach((step) => walk(n + step));
  }
  const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
  let replaceable = (n: number): number => (n === 0 ? 0 : replaceable(n - 1));
  const original = replaceable;
  replaceable = () => -1;
  walk(0);
  return [...visited, factorial(20), original(2)];
}
const fibonacci = function self(n: number): number {
  return n < 2 ? n : self(n - 1) + self(n - 2);
};
console.log(outer(2).join(), fibonacci(15), fibonacci.name, outer.name);
