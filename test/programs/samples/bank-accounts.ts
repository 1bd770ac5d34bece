// Accounts with errors of their own, as in a first course on objects.
class BankError extends Error {
  constructor(
    message: string,
    readonly code: number,
  ) {
    super(message);
    this.name = new.target.name;
  }
}
class InsufficientFunds extends BankError {
  constructor(readonly shortfall: number) {
    super(`short by ${shortfall.toFixed(2)}`, 402);
  }
}
enum Kind {
  Deposit = "deposit",
  Withdrawal = "withdrawal",
  Interest = "interest",
}
interface Entry {
  kind: Kind;
  amount: number;
  note?: string;
}
abstract class Account {
  static #opened = 0;
  readonly id = `AC${String(++Account.#opened).padStart(4, "0")}`;
  protected entries: Entry[] = [];
  get balance(): number {
    return this.entries.reduce((sum, e) => (e.kind === Kind.Withdrawal ? sum - e.amount : sum + e.amount), 0);
  }
  abstract get overdraft(): number;
  deposit(amount: number, note?: string): void {
    if (!(amount > 0)) throw new BankError("amount must be positive", 400);
    this.entries.push({ kind: Kind.Deposit, amount, note });
  }
  withdraw(amount: number): void {
    const available = this.balance + this.overdraft;
    if (amount > available) throw new InsufficientFunds(amount - available);
    this.entries.push({ kind: Kind.Withdrawal, amount });
  }
  statement(): string {
    return this.entries
      .map(({ kind, amount, note = "" }, i) =>
        `${i + 1}. ${kind.padEnd(11)}${amount.toFixed(2).padStart(9)} ${note}`.trimEnd(),
      )
      .join("\n");
  }
  toString() {
    return `${this.constructor.name} ${this.id}: ${this.balance.toFixed(2)}`;
  }
}
class Savings extends Account {
  constructor(private rate: number) {
    super();
  }
  get overdraft() {
    return 0;
  }
  addInterest() {
    this.entries.push({ kind: Kind.Interest, amount: Math.round(this.balance * this.rate * 100) / 100 });
  }
}
class Current extends Account {
  get overdraft() {
    return 250;
  }
}
function transfer(from: Account, to: Account, amount: number): boolean {
  try {
    from.withdraw(amount);
    to.deposit(amount, `from ${from.id}`);
    return true;
  } catch (e) {
    if (e instanceof InsufficientFunds) {
      console.log(`${e.name} (${e.code}): ${e.message}`);
      return false;
    }
    throw e;
  } finally {
    console.log(`${from} | ${to}`);
  }
}
const savings = new Savings(0.035);
const current = new Current();
savings.deposit(1000.5, "opening");
savings.addInterest();
console.log([400, 900, 35.25].map((amount) => transfer(savings, current, amount)));
transfer(current, savings, 600);
try {
  current.deposit(-1);
} catch (e) {
  console.log(String(e), e instanceof BankError, e instanceof InsufficientFunds);
}
console.log(savings.statement());
export {};
