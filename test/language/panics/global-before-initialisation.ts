function read(): number {
  return late; // panics: before
}
console.log(read());
const late: number = [1].length;
