function area(isSquare: boolean, width: number, height: number): number {
  if (isSquare) return width * width;
  return width * height; // panics: undefined
}
const sides = [2];
console.log(area(true, sides[0], sides[1]));
console.log(area(false, sides[0], sides[1]));
