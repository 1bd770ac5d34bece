function attempt(name, action) {
  try {
    console.log(name, action());
  } catch (error) {
    console.log(name, error.name, error.message);
  }
}
class Base {
  constructor(value) {
    this.value = value;
    console.log("Base", this.kind());
  }
  kind() {
    return "base";
  }
}
class Never extends Base {
  constructor(result) {
    if (result !== 0) return result;
  }
}
for (const result of [0, undefined, null, 1, { own: true }]) attempt("never", () => new Never(result));
attempt(
  "library",
  () =>
    new (class extends RangeError {
      constructor() {}
    })(),
);

class Early extends Base {
  field = 1;
  constructor(how, first = how === "default" ? this : 0) {
    if (how === "write") this.value = 1;
    if (how === "member") super.kind();
    if (how === "return") return;
    super(how === "argument" ? this : new.target.name);
    this.field += first;
  }
}
for (const how of ["default", "write", "member", "return", "argument", "none"])
  attempt(how, () => new Early(how));

class Counted extends Base {
  field = console.log("field");
  constructor(times) {
    for (let i = 0; i < times; i++) {
      try {
        super(i);
      } catch (error) {
        console.log(error.name, error.message);
      }
    }
    this.times = times;
  }
  kind() {
    return "counted";
  }
}
for (const times of [0, 1, 2]) attempt("counted", () => new Counted(times));
attempt(
  "twice",
  () =>
    new (class extends Base {
      constructor() {
        super(1);
        super(2);
      }
    })(),
);
attempt(
  "nested",
  () =>
    new (class extends Base {
      constructor() {
        super(super(1));
      }
    })(),
);
attempt(
  "array",
  () =>
    new (class extends Array {
      constructor() {
        super();
        super();
      }
    })(),
);

class Either extends Base {
  size = 2.5;
  constructor(wide) {
    if (wide) super("wide");
    else super("narrow");
    this.size *= 2;
  }
}
console.log(new Either(true), new Either(false));

class Caller {
  constructor(callback, now) {
    this.callback = callback;
    if (now) callback();
  }
}
class Called extends Caller {
  level = 3;
  constructor(now) {
    super(() => this.level, now);
  }
}
for (const now of [true, false]) attempt("arrow", () => new Called(now).callback());

class Deferred extends Base {
  constructor(calls) {
    const start = () => super(calls);
    for (let i = 0; i < calls; i++) start();
  }
}
for (const calls of [0, 1, 2]) attempt("deferred", () => new Deferred(calls));

// The result is checked once the constructor has ended.
class Late extends Base {
  constructor(result) {
    try {
      return result;
    } catch {
      console.log("not reached");
    } finally {
      super("finally");
    }
  }
}
for (const result of [{}, 0]) attempt("late", () => new Late(result));

// A second call makes another array, and an arrow function's call defines the fields.
class Triple extends Array {
  constructor(item) {
    super(item, item);
    this.push(item);
  }
}
class CalledTwice extends Triple {
  constructor() {
    super("a");
    try {
      super("b");
    } catch (error) {
      console.log(error.name, [...this]);
    }
  }
}
new CalledTwice();

function withFields(start) {
  return class extends Triple {
    first = start + this.length;
    #second = () => this.first + 1;
    constructor() {
      const init = () => super("c");
      init();
      console.log(this.first, this.#second());
    }
  };
}
new (withFields(10))();
