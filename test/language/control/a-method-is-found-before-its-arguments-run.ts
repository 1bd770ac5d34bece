class Door {
  knock(times: number): string {
    return "old " + times;
  }
}
const door = new Door();
function replace(): number {
  door.knock = (times) => "new " + times;
  return 1;
}
console.log(door.knock(replace()), door.knock(2));
