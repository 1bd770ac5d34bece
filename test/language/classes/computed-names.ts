// A member may be named by any expression whose type is one string or number.
const NAMES = { jump: "leap", height: "metres" } as const;
const named = (): "built" => (console.log("named"), "built");

class Frog {
  [NAMES.height] = 2;
  [NAMES.jump]() {
    return this.metres * 2;
  }
  static [named()]() {
    return 1;
  }
}
const frog = new Frog();
console.log(frog[NAMES.jump](), frog.leap(), Object.keys(frog), "built" in Frog);
