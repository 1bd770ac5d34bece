// The start of an iteration may be done early. It must be done again if the iteration before changes what it read.
interface Ball {
  x: number;
  speed: number;
}

function makeBalls(repeats: number): Ball[] {
  const balls: Ball[] = [];
  for (let i = 0; i < 21; i++) {
    const ball = { x: i * 1.5, speed: 0.25 * i - 2 };
    for (let count = 0; count <= i % repeats; count++) balls.push(ball);
  }
  return balls;
}

function move(balls: Ball[]): void {
  for (const ball of balls) {
    ball.speed = ball.speed * 0.9 + 0.1;
    ball.x += ball.speed * 0.5;
  }
}

function push(balls: Ball[], pusher: Ball): number {
  let last = -1;
  for (let i = 0; i < balls.length; i++) {
    const gap = balls[i].x - pusher.x;
    if (gap * gap + balls[i].speed > 9) continue;
    pusher.x += 1.25;
    balls[i].x -= 4;
    if (gap > 2.5) break;
    last = i;
  }
  return last;
}

function smooth(row: number[]): void {
  for (let i = 0; i < row.length - 1; i++) if (row[i] * 0.5 + 1 > 2) row[i + 1] -= row[i] * 0.125;
}

for (let repeats = 1; repeats <= 3; repeats++) {
  const balls = makeBalls(repeats);
  move(balls);
  for (const pusher of balls.slice(2, 8)) console.log(push(balls, pusher));
  const row = balls.map(({ x }) => x);
  smooth(row);
  console.log(row.join());
}

// Tests that lead the same way become one.
for (const letter of [..."/09:`aeiouz\u0141", "", "ae", null, undefined]) {
  const isDigit = letter === "0" || letter === "1" || letter === "2" || letter === "9";
  const isLow = letter === "/" || letter === "0" || letter === "1";
  const isVowel = letter === "a" || letter === "e" || letter === "i" || letter === "o" || letter === "u";
  console.log(isDigit, isLow, isVowel);
}
