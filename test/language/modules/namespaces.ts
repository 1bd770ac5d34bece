namespace Geometry {
  const scale = 2;
  export let calls = 0;
  export function double(value: number): number {
    calls++;
    return value * scale;
  }
  export namespace Units.Metric {
    export const metre = double(50);
  }
}
namespace Geometry {
  const scale = 3;
  export const triple = (value: number) => value * scale;
}
enum Suit {
  Hearts,
  Spades,
}
namespace Suit {
  export function other(suit: Suit): Suit {
    return 1 - suit;
  }
}
import Metric = Geometry.Units.Metric;
Geometry.calls += 10;
console.log(
  Geometry.double(2),
  Geometry.triple(2),
  Metric.metre,
  Geometry.calls,
  Suit[Suit.other(Suit.Hearts)],
);

namespace Volume {
  export let level = 1;
  export const doubled = (): number => (level *= 2);
}
const control = Volume;
control.level = 4;
console.log(Volume.level, control.doubled());

namespace Ordered {
  export const first = 1;
  export function second() {}
}
console.log(Object.keys(Ordered));
