export let count = 10;
export function bump(): number {
  return ++count;
}
const [first, second] = [1, 2];
const pair = first + second;
export { pair };
export default count;
