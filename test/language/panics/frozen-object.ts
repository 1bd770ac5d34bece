const origin: { x: number } = Object.freeze({ x: 0 });
origin.x = 1; // panics: frozen
export {};
