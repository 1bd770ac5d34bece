const list = [3, 1, 2];
Object.freeze(list);
list.sort(); // panics: frozen
export {};
