// A card game with a seeded shuffle.
const SUITS = ["♠", "♥", "♦", "♣"] as const;
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] as const;
type Card = Readonly<{ suit: (typeof SUITS)[number]; rank: (typeof RANKS)[number] }>;
type Result = "win" | "lose" | "push" | "blackjack";
function makeRandom(seed: number) {
  return () => {
    seed = (seed * 1664525 + 1013904223) % 4294967296;
    return seed / 4294967296;
  };
}
const random = makeRandom(2024);
function shuffled<T>(items: readonly T[]): T[] {
  const copy = items.slice();
  for (let i = copy.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [copy[i], copy[j]] = [copy[j], copy[i]];
  }
  return copy;
}
const newDeck = (): Card[] => shuffled(SUITS.flatMap((suit) => RANKS.map((rank) => ({ suit, rank }))));
function score(hand: Card[]): number {
  let total = 0,
    aces = 0;
  for (const { rank } of hand) {
    if (rank === "A") {
      aces++;
      total += 11;
    } else total += isNaN(Number(rank)) ? 10 : parseInt(rank);
  }
  while (total > 21 && aces-- > 0) total -= 10;
  return total;
}
let deck: Card[] = [];
function draw(): Card {
  if (!deck.length) deck = newDeck();
  return deck.pop()!;
}
function play(standAt: number, verbose = false): Result {
  const player = [draw(), draw()];
  const dealer = [draw(), draw()];
  if (score(player) === 21) return score(dealer) === 21 ? "push" : "blackjack";
  while (score(player) < standAt) player.push(draw());
  if (score(player) <= 21) while (score(dealer) < 17) dealer.push(draw());
  const [mine, theirs] = [player, dealer].map(score);
  if (verbose)
    console.log(
      player.map((c) => c.rank + c.suit).join(" "),
      "vs",
      dealer.map((c) => c.rank + c.suit).join(" "),
    );
  switch (true) {
    case mine > 21:
      return "lose";
    case theirs > 21 || mine > theirs:
      return "win";
    case mine === theirs:
      return "push";
    default:
      return "lose";
  }
}
const PAYOUT: Record<Result, number> = { win: 1, lose: -1, push: 0, blackjack: 1.5 };
for (let i = 0; i < 3; i++) console.log(play(17, true));
for (const standAt of [12, 15, 18]) {
  const tally: Partial<Record<Result, number>> = {};
  let money = 0;
  for (let round = 0; round < 300; round++) {
    const result = play(standAt);
    tally[result] = (tally[result] ?? 0) + 1;
    money += PAYOUT[result];
  }
  console.log(standAt, tally, money);
}
export {};
