interface Link {
  next: Link | null;
  value: number;
}
let link: Link = { value: 1, next: { value: 2, next: null } };
for (let i = 0; i < 2; i++) {
  console.log(link.next!.value); // panics: null
  link = link.next!;
}
