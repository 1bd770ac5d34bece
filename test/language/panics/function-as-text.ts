const show = (value: unknown): string => `${value}`; // panics: a function was used as text
console.log(show(() => 1));
