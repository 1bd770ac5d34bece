// The queue of scheduled callbacks: a binary heap, ordered by scheduled time and then by creation.

let created = 0;
const heap: Task[] = [];

/** How far a repeating task may fall behind and still catch up, in microseconds. Past that it runs slow. */
const MOST_CATCHING_UP = 50_000;

export class Task {
  readonly id = ++created;
  /** In scheduled time. */
  due = 0;
  /** The real time before which it must not run. */
  deadline = 0;
  /** Its place in the heap, or -1. */
  index = -1;

  constructor(readonly run: () => void) {}

  /** Moves both times on by a period. */
  postpone(period: number, now: number): void {
    this.due += period;
    this.deadline = Math.max(this.deadline + period, now - MOST_CATCHING_UP);
  }
}

/** The next frame is always in the queue, so there is one. */
export function firstTask(): Task {
  return heap[0];
}

export function enqueue(task: Task): void {
  heap.push(task);
  settle(task, heap.length - 1);
}

export function dequeue(task: Task): void {
  if (task.index < 0) return;
  const last = heap.pop();
  if (last !== undefined && last !== task) settle(last, task.index);
  task.index = -1;
}

/** Puts a task where it belongs, starting from a vacant place. */
function settle(task: Task, vacant: number): void {
  let index = vacant;
  while (index > 0 && precedes(task, heap[(index - 1) >> 1])) {
    place(heap[(index - 1) >> 1], index);
    index = (index - 1) >> 1;
  }
  for (let child = 2 * index + 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], task)) break;
    place(heap[child], index);
    index = child;
  }
  place(task, index);
}

function place(task: Task, index: number): void {
  heap[index] = task;
  task.index = index;
}

function precedes(left: Task, right: Task): boolean {
  return left.due !== right.due ? left.due < right.due : left.id < right.id;
}
