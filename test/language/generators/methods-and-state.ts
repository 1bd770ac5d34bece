class Deck {
  #cards = ["a", "b", "c"];
  *deal(hands: number, { from = 0 } = {}) {
    const label = (card: string) => `${this.#cards.length}${card}`;
    let hand = from;
    next: for (const card of this.#cards) {
      switch (card) {
        case "b":
          yield "skip";
          continue next;
        default:
          yield [hand++ % hands, label(card)].join(":");
      }
    }
    for (const key in { x: 1 }) yield key;
    for (const [key, value] of new Map([[0.5, "half"]])) yield* [String(key), value];
  }
  static *twice<T>(value: T) {
    var count = 0;
    do yield value;
    while (++count < 2);
  }
}
console.log([...new Deck().deal(2, { from: 1 })], [...Deck.twice(null)]);
const holder = {
  base: 5,
  *values(): Generator<number, void, number> {
    const sum = this.base + (yield 1) * (yield 2);
    yield sum;
  },
};
const values = holder.values();
console.log([0, 3, 4].map((sent) => values.next(sent).value));
function* reenter(): Generator<string> {
  try {
    selfish.next();
  } catch (error) {
    yield (error as Error).name;
  }
}
const selfish = reenter();
console.log(selfish.next().value);
