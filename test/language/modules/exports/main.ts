import snapshot, { bump, count } from "./counter.ts";
import * as all from "./counter.ts";
import Shape, { counter, renamed, total } from "./parts";

bump();
all.bump();
console.log(snapshot, count, all.count, total, counter.count, renamed(), new Shape().sides, Shape.name);
const { pair } = all;
const asValue = [all][0];
asValue.bump();
console.log(Object.keys(all).sort(), pair, asValue.count);
console.log(asValue === all, counter === all, new Set([all, all, counter]).size);
