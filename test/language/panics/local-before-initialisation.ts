function run(): number {
  const read = () => late; // panics: before it was initialised
  const early = read();
  const late: number = 1;
  return early + late;
}
console.log(run());
