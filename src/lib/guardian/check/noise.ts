/** How fast an estimate comes to count: in full from one and a half times its noise. */
const RAMP = 3;

/** An estimate counts for nothing within its noise. The ramp keeps a decision from jumping at that edge. */
export function beyondNoise(estimate: number, noise: number): number {
  const size = Math.abs(estimate);
  return size <= noise ? 0 : Math.sign(estimate) * Math.min(size, RAMP * (size - noise));
}
