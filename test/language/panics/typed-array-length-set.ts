const bytes = new Uint8Array(4);
const sized: { length: number } = bytes;
sized.length = 1_000_000; // panics: cannot set 'length'
bytes.fill(1);
