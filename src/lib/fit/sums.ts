import { Random } from "../sim/random.js";

/** The windows of a log are dealt out to this many batches, so that memory does not grow with its length. */
const BATCHES = 60;
const RESAMPLES = 200;

/** Running totals by name. One that nothing was added to is 0. */
export class Sums {
  private readonly totals = new Map<string, number>();

  add(name: string, amount: number): void {
    this.totals.set(name, this.of(name) + amount);
  }

  of(name: string): number {
    return this.totals.get(name) ?? 0;
  }

  /** NaN when the second is 0. */
  ratio(name: string, per: string): number {
    return this.of(per) === 0 ? NaN : this.of(name) / this.of(per);
  }

  static pooled(batches: readonly Sums[]): Sums {
    const pool = new Sums();
    for (const { totals } of batches) for (const [name, amount] of totals) pool.add(name, amount);
    return pool;
  }
}

/** Sums in batches that are nearly independent, so that resampling them gives an interval for any figure. */
export class Batches {
  readonly all: Sums[] = [];
  private windows = 0;

  /** For the next window of time. */
  next(): Sums {
    return (this.all[this.windows++ % BATCHES] ??= new Sums());
  }

  /** As if the logs had been recorded again. */
  resamples(): Sums[] {
    const { all } = this;
    const random = new Random(1, "sample");
    return Array.from({ length: RESAMPLES }, () =>
      Sums.pooled(all.map(() => all[random.integer(0, all.length - 1)])),
    );
  }
}
