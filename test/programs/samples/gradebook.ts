// Reading a table and reporting on it.
const CSV = `id,group,quiz,midterm,final
student-001,A,88,72.5,91
student-002,B,54,,63
student-003,A,97,94,99.5
student-004,B,71,68,
student-005,C,80,80,80
student-006,C,33,47.25,58`;
interface Student {
  id: string;
  group: string;
  marks: Record<string, number | null>;
}
const WEIGHTS = { quiz: 0.2, midterm: 0.3, final: 0.5 };
type Part = keyof typeof WEIGHTS;
function read(text: string): Student[] {
  const [header, ...rows] = text.split("\n").map((line) => line.split(","));
  return rows.map(([id, group, ...cells]) => ({
    id,
    group,
    marks: Object.fromEntries(cells.map((cell, i) => [header[i + 2], cell === "" ? null : Number(cell)])),
  }));
}
function overall({ marks }: Student): number {
  let total = 0,
    weight = 0;
  for (const part of Object.keys(WEIGHTS) as Part[]) {
    const mark = marks[part];
    if (mark == null) continue;
    total += mark * WEIGHTS[part];
    weight += WEIGHTS[part];
  }
  return total / weight;
}
const BANDS: [number, string][] = [
  [90, "A"],
  [80, "B"],
  [70, "C"],
  [55, "D"],
];
const letter = (mark: number) => BANDS.find(([least]) => mark >= least)?.[1] ?? "F";
function statistics(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const mean = values.reduce((a, b) => a + b) / values.length;
  const middle = sorted.length / 2;
  const median = Number.isInteger(middle)
    ? (sorted[middle - 1] + sorted[middle]) / 2
    : sorted[Math.floor(middle)];
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return { mean: +mean.toFixed(2), median, deviation: Number(deviation.toPrecision(4)) };
}
const students = read(CSV);
const ranked = students
  .map((student) => ({ ...student, mark: overall(student) }))
  .sort((a, b) => b.mark - a.mark || (a.id < b.id ? -1 : 1));
ranked.forEach(({ id, mark }, place) =>
  console.log(`${place + 1}`.padEnd(3) + id + mark.toFixed(1).padStart(7), letter(mark)),
);
const byGroup = new Map<string, number[]>();
for (const { group, mark } of ranked) {
  if (!byGroup.has(group)) byGroup.set(group, []);
  byGroup.get(group)!.push(mark);
}
for (const group of [...byGroup.keys()].sort()) console.log(group, statistics(byGroup.get(group)!));
console.log(students.filter((s) => Object.values(s.marks).includes(null)).map((s) => s.id));
console.log(students[1]);
export {};
