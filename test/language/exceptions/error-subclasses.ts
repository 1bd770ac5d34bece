class GameError extends Error {
  constructor(
    message: string,
    readonly code: number,
  ) {
    super(message);
    this.name = new.target.name;
  }
}
class LevelError extends GameError {}
class PlainError extends Error {}
for (const error of [
  new GameError("a", 1),
  new LevelError("b", 2),
  new PlainError("c"),
  new TypeError("d"),
  Error("e"),
]) {
  try {
    throw error;
  } catch (caught) {
    const code = caught instanceof GameError ? caught.code : 0;
    console.log(`${caught}`, caught instanceof Error, caught instanceof LevelError, code);
  }
}
console.log(new Error("outer", { cause: "inner" }).cause);
