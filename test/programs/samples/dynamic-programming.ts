// Textbook tables, with the habits that come with them.
function editDistance(a: string, b: string): number {
  const dp: number[][] = [];
  for (let i = 0; i <= a.length; i++) {
    dp[i] = [];
    dp[i][0] = i;
  }
  for (let j = 0; j <= b.length; j++) dp[0][j] = j;
  for (let i = 1; i <= a.length; i++)
    for (let j = 1; j <= b.length; j++)
      dp[i][j] = Math.min(
        dp[i - 1][j] + 1,
        dp[i][j - 1] + 1,
        dp[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
      );
  return dp[a.length][b.length];
}
function commonSubsequence(a: string, b: string): string {
  const table = [...Array(a.length + 1)].map(() => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      table[i][j] = a[i] == b[j] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
  let result = "";
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) {
      result += a[i];
      (i++, j++);
    } else if (table[i + 1][j] >= table[i][j + 1]) i++;
    else j++;
  }
  return result;
}
function fewestCoins(coins: number[], amount: number): number {
  const best = new Array<number>(amount + 1).fill(Infinity);
  best[0] = 0;
  for (const coin of coins)
    for (let sum = coin; sum <= amount; sum++) best[sum] = Math.min(best[sum], best[sum - coin] + 1);
  return best[amount] === Infinity ? -1 : best[amount];
}
const memo: number[] = [];
function stairs(n: number): number {
  if (n < 2) return 1;
  if (memo[n]) return memo[n];
  return (memo[n] = stairs(n - 1) + stairs(n - 2));
}
const cache: { [key: string]: number } = {};
function paths(rows: number, columns: number): number {
  if (rows === 0 || columns === 0) return 1;
  return (cache[`${rows},${columns}`] ??= paths(rows - 1, columns) + paths(rows, columns - 1));
}
function longestRise(values: number[]): number {
  const tails: number[] = [];
  for (const value of values) {
    let low = 0,
      high = tails.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (tails[middle] < value) low = middle + 1;
      else high = middle;
    }
    tails[low] = value;
  }
  return tails.length;
}
console.log(
  editDistance("kitten", "sitting"),
  editDistance("", "abc"),
  commonSubsequence("AGGTABQRS", "GXTXAYBRS"),
);
console.log(
  fewestCoins([1, 5, 12, 19], 16),
  fewestCoins([4, 6], 7),
  stairs(80),
  paths(18, 18),
  Object.keys(cache).length,
);
console.log(longestRise([10, 9, 2, 5, 3, 7, 101, 18, -0.5, 19]), memo.length, 0 in memo);
export {};
