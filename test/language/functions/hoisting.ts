console.log(early(), typeof hoistedVar!);
function early(): string {
  return "hoisted";
}
var hoistedVar = 1;

function parity(n: number): string {
  const names = ["even", "odd"];
  return names[isEven(n) ? 0 : 1];
  function isEven(k: number): boolean {
    return k === 0 || isOdd(k - 1);
  }
  function isOdd(k: number): boolean {
    return k !== 0 && isEven(k - 1);
  }
}
function usedBeforeItsVariable(): number {
  const first = read(false);
  const late = 5;
  return first + read(true);
  function read(wanted: boolean): number {
    return wanted ? late : 1;
  }
}
function varsIgnoreBlocks(flag: boolean): number | undefined {
  const read = () => inner;
  if (flag) {
    var inner: number | undefined = 3;
  }
  return read();
}
console.log(parity(7), usedBeforeItsVariable(), varsIgnoreBlocks(true), varsIgnoreBlocks(false));
