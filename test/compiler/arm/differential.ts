// Runs random modules in Node and as ARM code, and lists the calls whose results differ.
import { Random, intrinsics, randomModule } from "./random-wasm.ts";
import { bitsOf, compile, isNan, runCalls, wasmOf } from "./harness.ts";

export function prepare(seed, size) {
  const random = new Random(seed);
  const { text, signatures } = randomModule(random, size);
  const binary = wasmOf(text);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary), { arm: intrinsics });
  const sum = { name: "sum", parameters: [], result: "i32" };
  const calls = [...signatures, ...signatures]
    .flatMap((signature) => [signature, sum])
    .map(({ name, parameters, result }) => {
      const numbers = parameters.map((type) => random.number(type));
      const args = parameters.map((type, index) => bitsOf(type, numbers[index]));
      return { seed, name, args, results: [result], expected: bitsOf(result, exports[name](...numbers)) };
    });
  return { seed, text, binary, calls };
}

export function findDifferences(modules, cpu) {
  const objects = modules.map(({ seed, binary }, index) => {
    try {
      return compile(binary, cpu, index);
    } catch (cause) {
      throw new Error(`Seed ${seed} does not compile`, { cause });
    }
  });
  const calls = modules.flatMap(({ calls }, module) => calls.map((call) => ({ ...call, module })));
  const outcomes = runCalls(objects, calls);
  return calls
    .filter(
      ({ expected }, index) =>
        outcomes[index][0].bits !== expected.bits && !(isNan(expected) && isNan(outcomes[index][0])),
    )
    .map(({ seed, name }) => `seed ${seed}: ${name}`);
}
