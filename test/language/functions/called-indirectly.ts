// A call means the same when its arguments are spread, and when the function's type is unknown.
const row = [1, 2, 3, 4, 5];
const from: [number] = [3];
console.log(row.splice(...from), row.splice(1, undefined), row.splice(2), row.splice(0, 1), row);

const scale: any = function (this: { by: number }, value = 1) {
  return this.by * value;
};
console.log(scale.call({ by: 2 }, 3), scale.apply({ by: 2 }, [4]), scale.apply({ by: 2 }));
