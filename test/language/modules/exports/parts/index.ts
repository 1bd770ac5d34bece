export { bump as renamed, count as total } from "../counter.ts";
export * as counter from "../counter.ts";
export default class {
  sides = 3;
}
