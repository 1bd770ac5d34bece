type Shape =
  { kind: "circle"; radius: number } | { kind: "box"; width: number; height: number } | { kind: "dot" };
function area(shape: Shape): number {
  switch (shape.kind) {
    case "circle":
      return 3 * shape.radius ** 2;
    case "box":
      return shape.width * shape.height;
    case "dot":
      return 0;
    default: {
      const impossible: never = shape;
      return impossible;
    }
  }
}
const shapes: Shape[] = [
  { kind: "circle", radius: 1.5 },
  { height: 2, kind: "box", width: 4 },
  { kind: "dot" },
];
for (const shape of shapes)
  console.log(area(shape), "radius" in shape, "radius" in shape ? Math.abs(shape.radius) : "-");
