function run(name: string, body: (log: string[]) => unknown): void {
  const log: string[] = [];
  try {
    log.push(`gave ${body(log)}`);
  } catch (error) {
    log.push(`threw ${error}`);
  }
  console.log(name, log.join());
}
run("return is evaluated first", (log) => {
  let value = 1;
  try {
    return value;
  } finally {
    log.push(`finally ${++value}`);
  }
});
run("return overrides throw", () => {
  try {
    throw "lost";
  } finally {
    return 2;
  }
});
run("throw overrides return, past its own catch", (log) => {
  try {
    return 1;
  } catch {
    log.push("wrong");
  } finally {
    throw "late";
  }
});
run("break and continue", (log) => {
  for (let i = 0; i < 5; i++) {
    try {
      try {
        if (i === 0) continue;
        if (i === 2) break;
        log.push(`body ${i}`);
      } finally {
        log.push(`inner ${i}`);
      }
    } finally {
      log.push(`outer ${i}`);
    }
  }
});
run("break cancels return", (log) => {
  for (;;) {
    try {
      return "lost";
    } finally {
      break;
    }
  }
  return log.length;
});
run("throw from catch", (log) => {
  try {
    throw 1;
  } catch (error) {
    throw `${error} again`;
  } finally {
    log.push("finally");
  }
});
