// A number that each call moves by a little, whether it stays small, starts large, or takes long strides.
function depthOf(depth: number, limit: number): number {
  return depth === limit ? depth : depthOf(depth + 1, limit);
}

function ways(costs: number[], index: number, left: number): number {
  if (left === 0) return 1;
  if (index === costs.length) return 0;
  return ways(costs, index + 1, left - costs[index]) + ways(costs, index + 1, left);
}

function stride(position: number, turns: number): number {
  return turns === 0 ? position : stride(position + 1_000_000, turns - 1);
}

function nearTheEdge(value: number, turns: number): number {
  return turns === 0 ? value : nearTheEdge(turns % 2 === 0 ? value + 3 : value - 1, turns - 1);
}

function keepsItsSign(value: number, turns: number): number {
  return turns === 0 ? 1 / value : keepsItsSign(value - 0, turns - 1);
}

for (const turns of [0, 7, 3000]) {
  console.log(depthOf(-2, turns), ways([2, 3, 5, 7, 2], 0, turns % 17), stride(1, turns));
  console.log(nearTheEdge(2 ** 31 - 5, turns), keepsItsSign(turns === 7 ? -0 : 4, turns));
}
