// Flow cannot tell which turn of the loop has the prototype, so the program builds.
for (const target of [{}, Array.prototype]) target.isSeen = true; // panics: A built-in prototype cannot be changed
