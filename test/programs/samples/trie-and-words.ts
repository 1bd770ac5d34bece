// Word counts, completions and wrapping.
class TrieNode {
  children: { [letter: string]: TrieNode } = {};
  count = 0;
}
class Trie {
  root = new TrieNode();
  insert(word: string) {
    let node = this.root;
    for (let i = 0; i < word.length; i++) {
      if (!node.children[word[i]]) node.children[word[i]] = new TrieNode();
      node = node.children[word[i]];
    }
    node.count++;
  }
  find(prefix: string): TrieNode | undefined {
    let node = this.root;
    for (const letter of prefix) {
      node = node.children[letter];
      if (node === undefined) return undefined;
    }
    return node;
  }
  complete(prefix: string, node = this.find(prefix), found: string[] = []): string[] {
    if (node?.count) found.push(prefix);
    for (const letter in node?.children) this.complete(prefix + letter, node.children[letter], found);
    return found;
  }
  remove(word: string, node = this.root): boolean {
    if (word === "") node.count = 0;
    else if (node.children.hasOwnProperty(word[0]) && this.remove(word.slice(1), node.children[word[0]]))
      delete node.children[word[0]];
    return node.count === 0 && Object.keys(node.children).length === 0;
  }
}
const TEXT = `Stop the pots, then post the tops. Ten nets sent the nest to the east; the seat eats tea. Café, naïve CAFÉ!`;
const words = [...TEXT.toLowerCase()]
  .map((c) => (".,;!".indexOf(c) >= 0 ? " " : c))
  .join("")
  .split(" ")
  .filter((word) => word.length);
function wrap(text: string, width: number): string[] {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (lines[lines.length - 1].length + word.length > width) lines.push("");
    lines[lines.length - 1] += word + " ";
  }
  return lines.map((line) => line.trimEnd().padEnd(width, "."));
}
const caesar = (text: string, by: number) =>
  String.fromCharCode(
    ...Array.from(text, (c) => c.charCodeAt(0)).map((code) =>
      code >= 97 && code <= 122 ? ((((code - 97 + by) % 26) + 26) % 26) + 97 : code,
    ),
  );
const trie = new Trie();
words.forEach(trie.insert, trie);
console.log(trie.complete("t"), trie.complete("x"), trie.find("the")?.count, trie.find("café")!.count);
trie.remove("then");
trie.remove("tops");
console.log(trie.complete("t").join(), trie.find("top"));
const anagrams = new Map<string, Set<string>>();
for (const word of words) {
  const key = [...word].sort().join("");
  anagrams.set(key, (anagrams.get(key) ?? new Set<string>()).add(word));
}
console.log([...anagrams.values()].filter((set) => set.size > 1));
console.log(wrap(caesar(caesar(TEXT, 5), -5), 30).join("\n"));
export {};
