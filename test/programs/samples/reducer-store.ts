// State that is replaced and never changed, with undo.
interface Todo {
  id: number;
  text: string;
  done: boolean;
  due?: number;
}
interface State {
  todos: readonly Todo[];
  filter: "all" | "open" | "done";
  nextId: number;
  settings: { sort: boolean; limit: number };
}
type Action =
  | { type: "add"; text: string; due?: number }
  | { type: "toggle" | "remove"; id: number }
  | { type: "filter"; filter: State["filter"] }
  | { type: "configure"; changes: Partial<State["settings"]> };
function assertNever(value: never): never {
  throw new TypeError(`unhandled ${value}`);
}
function reducer(state: State, action: Action): State {
  switch (action.type) {
    case "add": {
      const { type: _, ...details } = action;
      return {
        ...state,
        nextId: state.nextId + 1,
        todos: [...state.todos, { id: state.nextId, done: false, ...details }],
      };
    }
    case "toggle":
      return {
        ...state,
        todos: state.todos.map((todo) => (todo.id === action.id ? { ...todo, done: !todo.done } : todo)),
      };
    case "remove":
      return { ...state, todos: state.todos.filter(({ id }) => id !== action.id) };
    case "filter":
      return { ...state, filter: action.filter };
    case "configure":
      return { ...state, settings: { ...state.settings, ...action.changes } };
    default:
      return assertNever(action);
  }
}
function createStore<S, A>(reduce: (state: S, action: A) => S, initial: S) {
  let past: S[] = [];
  let present = initial;
  const subscribers = new Set<(state: S) => void>();
  const notify = () => subscribers.forEach((subscriber) => subscriber(present));
  return {
    get state() {
      return present;
    },
    dispatch(...actions: A[]) {
      past = [...past, present];
      present = actions.reduce(reduce, present);
      notify();
    },
    undo() {
      present = past.pop() ?? present;
      notify();
    },
    subscribe(subscriber: (state: S) => void) {
      subscribers.add(subscriber);
      return () => void subscribers.delete(subscriber);
    },
  };
}
function visible({ todos, filter, settings: { sort, limit } }: State): string[] {
  const shown = todos.filter((todo) => filter === "all" || todo.done === (filter === "done"));
  if (sort) shown.sort((a, b) => (a.due ?? Number.MAX_SAFE_INTEGER) - (b.due ?? Number.MAX_SAFE_INTEGER));
  return shown.slice(0, limit).map((todo) => `[${todo.done ? "x" : " "}] ${todo.text}`);
}
const store = createStore(
  reducer,
  Object.freeze<State>({ todos: [], filter: "all", nextId: 1, settings: { sort: false, limit: 10 } }),
);
const unsubscribe = store.subscribe((state) => console.log(visible(state).join(" | ")));
store.dispatch(
  { type: "add", text: "solder" },
  { type: "add", due: 3, text: "test" },
  { type: "add", text: "demo", due: 9 },
);
store.dispatch({ type: "toggle", id: 2 }, { type: "configure", changes: { sort: true } });
store.dispatch({ type: "filter", filter: "open" }, { type: "configure", changes: { limit: 1 } });
store.undo();
unsubscribe();
store.dispatch({ type: "remove", id: 3 });
console.log(store.state.todos, store.state.settings);
export {};
