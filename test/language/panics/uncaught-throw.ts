function check(lives: number): void {
  try {
    if (lives < 0) throw new RangeError("no lives left"); // panics: no lives left
  } finally {
    console.log(lives);
  }
}
[1, 0, -1].forEach(check);
