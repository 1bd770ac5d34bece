class Account {
  static #opened = 0;
  #balance = 0;
  constructor() {
    Account.#opened++;
  }
  static holds(value: object): boolean {
    return #balance in value;
  }
  static get opened(): number {
    return Account.#opened;
  }
  get #doubled(): number {
    return this.#balance * 2;
  }
  #check(amount: number): number {
    return Math.max(amount, 0);
  }
  deposit(amount: number): number {
    this.#balance += this.#check(amount);
    return this.#doubled;
  }
}
class Savings extends Account {
  #balance = "its own";
  read(): string {
    return this.#balance;
  }
}
const savings = new Savings();
console.log(savings.deposit(2.25), savings.read(), Account.holds(savings), Account.holds({}), Account.opened);
console.log(Object.keys(savings).length);
