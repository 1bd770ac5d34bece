// alone
const order: string[] = [];
setTimeout(() => console.log(order.join()), 30);
for (let i = 0; i < 2; i++) setTimeout((name: string) => order.push(`${name} ${i}`), 10 - 9 * i, "timer");
order.push("module");
