const list = [1, 2, 3];
console.log(list.push(4), list.push(5, 6), list.push(7, 8, 9), list.push(...[10]), list.join());
console.log(list.pop(), list.shift(), list.unshift(0), list.unshift(-2, -1), list.join());
console.log(
  list.splice(2, 3).join(),
  list.splice(-2).join(),
  list.splice(1, 0, 7.5, 8.5).join(),
  list.join(),
);
console.log(list.splice(0, 1).join(), list.splice(1, 2, 0).join(), list.splice(9, 9, 1).join(), list.join());
console.log(list.reverse().join(), list.copyWithin(0, 3).join(), list.copyWithin(2, 0, -1).join());
console.log(list.fill(9, 1, -2).join(), list.fill(0).join());
list.length = 2;
list[list.length] = 5;
console.log(list.join());
list.length = 0;
console.log(list.pop(), list.shift(), list.length);

const deque: string[] = [];
for (let i = 0; i < 300; i++) {
  if (i % 3 === 0) deque.unshift(`f${i}`);
  else deque.push(`b${i}`);
  if (i % 7 === 0) deque.shift();
  if (i % 11 === 0) deque.pop();
}
console.log(deque.length, deque.slice(0, 4).join(), deque.slice(-4).join());

const growing = [1, 2, 3];
growing.forEach((n) => growing.push(n * 2));
const shrinking = [1, 2, 3, 4];
shrinking.forEach((n) => console.log(n, shrinking.pop()));
console.log(growing.join());
