// Shapes by inheritance, by structure and by mixin, all behind one interface.
interface Shape {
  readonly name: string;
  area(): number;
  perimeter?(): number;
}
namespace Geometry {
  export const PRECISION = 3;
  export const round = (value: number) => parseFloat(value.toFixed(PRECISION));
  export abstract class Base implements Shape {
    static made: string[] = [];
    constructor(readonly name: string) {
      Base.made.push(this.describe());
    }
    abstract area(): number;
    describe(): string {
      return `${this.name} of area ${round(this.area())}`;
    }
  }
}
class Rectangle extends Geometry.Base {
  constructor(
    protected width: number,
    protected height: number,
    name = "rectangle",
  ) {
    super(name);
  }
  area() {
    return (this.width ?? 0) * (this.height ?? 0);
  }
  perimeter() {
    return 2 * (this.width + this.height);
  }
}
class Square extends Rectangle {
  constructor(side: number) {
    super(side, side, "square");
  }
  override describe() {
    return super.describe().toUpperCase();
  }
}
type Constructor<T> = new (...args: any[]) => T;
function Coloured<Parent extends Constructor<Rectangle>>(parent: Parent, colour: string) {
  return class extends parent {
    colour = colour;
    override describe() {
      return `${this.colour ?? "plain"} ${super.describe()}`;
    }
  };
}
const RedSquare = Coloured(Square, "red");
const BlueRectangle = Coloured(Rectangle, "blue");
const circle = (radius: number): Shape => ({
  name: "circle",
  area: () => Math.PI * radius ** 2,
  perimeter: () => 2 * Math.PI * radius,
});
const polygon = {
  points: [
    [0, 0],
    [4, 0],
    [4, 3],
    [1, 5],
  ],
  get name() {
    return `${this.points.length}-gon`;
  },
  area() {
    return (
      Math.abs(
        this.points.reduce((sum, [x, y], i, all) => {
          const [nx, ny] = all[(i + 1) % all.length];
          return sum + x * ny - nx * y;
        }, 0),
      ) / 2
    );
  },
};
const shapes: Shape[] = [
  new Rectangle(2, 3.5),
  new Square(2),
  circle(1.5),
  polygon,
  new RedSquare(3),
  new BlueRectangle(1, 9),
];
polygon.points.push([-1, 2]);
for (const shape of shapes.toSorted((a, b) => a.area() - b.area())) {
  const around = shape.perimeter ? Geometry.round(shape.perimeter()) : "unknown";
  console.log(
    shape instanceof Geometry.Base ? shape.describe() : shape.name,
    around,
    shape instanceof Square,
    shape instanceof RedSquare,
  );
}
console.log(Geometry.Base.made);
export {};
