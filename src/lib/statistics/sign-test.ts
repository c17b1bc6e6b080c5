import jStat from "jstat";

/**
 * The exact two-sided p-value for pairs that moved one way or the other, if either way is equally
 * likely. On pass-or-fail pairs this is McNemar's test. Values under 1e-10 read as 0.
 */
export function signTest(better: number, worse: number): number {
  if (better === worse) return 1;
  return Math.min(1, 2 * jStat.binomial.cdf(Math.min(better, worse), better + worse, 0.5));
}

/** Holm's adjustment: among many tests, the chance of any false finding stays at the level asked. */
export function holmAdjusted(pValues: readonly number[]): number[] {
  const ascending = pValues.toSorted((a, b) => a - b);
  const scaled = ascending.map((p, rank) => Math.min(1, p * (pValues.length - rank)));
  return pValues.map((p) => Math.max(...scaled.slice(0, ascending.indexOf(p) + 1)));
}
