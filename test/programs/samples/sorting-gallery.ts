// The usual sorts, each counted and checked against the built-in one.
type Compare<T> = (a: T, b: T) => number;
type Sort = <T>(items: T[], compare: Compare<T>) => T[];
function swap<T>(items: T[], i: number, j: number) {
  const kept = items[i];
  items[i] = items[j];
  items[j] = kept;
}
const sorts: Record<string, Sort> = {
  bubble(items, compare) {
    for (let swapped = true, end = items.length; swapped; end--) {
      swapped = false;
      for (let i = 1; i < end; i++)
        if (compare(items[i - 1], items[i]) > 0) {
          swap(items, i - 1, i);
          swapped = true;
        }
    }
    return items;
  },
  insertion(items, compare) {
    for (let i = 1; i < items.length; i++) {
      const item = items[i];
      let j = i - 1;
      while (j >= 0 && compare(items[j], item) > 0) items[j + 1] = items[j--];
      items[j + 1] = item;
    }
    return items;
  },
  merge: function mergeSort<T>(items: T[], compare: Compare<T>): T[] {
    if (items.length < 2) return items;
    const left = mergeSort(items.slice(0, items.length / 2), compare),
      right = mergeSort(items.slice(items.length / 2), compare);
    const merged: T[] = [];
    while (left.length && right.length)
      merged.push((compare(left[0], right[0]) <= 0 ? left : right).shift()!);
    return merged.concat(left, right);
  },
  quick(items, compare) {
    (function partition(low: number, high: number) {
      if (low >= high) return;
      const pivot = items[(low + high) >> 1];
      let i = low,
        j = high;
      while (i <= j) {
        while (compare(items[i], pivot) < 0) i++;
        while (compare(items[j], pivot) > 0) j--;
        if (i <= j) swap(items, i++, j--);
      }
      partition(low, j);
      partition(i, high);
    })(0, items.length - 1);
    return items;
  },
};
const numbers = Array.from({ length: 150 }, (_, i) => ((i * 7919) % 257) - 100.5);
const words = "pack my box with five dozen liquor jugs Now".split(" ");
for (const [name, sort] of Object.entries(sorts)) {
  let comparisons = 0;
  const sorted = sort([...numbers], (a, b) => (comparisons++, a - b));
  const agrees = sorted.join() === numbers.toSorted((a, b) => a - b).join();
  console.log(name, comparisons, agrees, sort(words.slice(), (a, b) => a.length - b.length).join(" "));
}
console.log([10, 9, 1, 100].sort(), words.sort());
export {};
