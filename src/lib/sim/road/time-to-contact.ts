/** At or below this the gap counts as steady. */
export const MIN_CLOSING_MPS = 0.1;

/** Range over closing speed, as Euro NCAP defines TTC. It flatters a braking lead. */
export function trueTtcS(rangeM: number, closingMps: number): number {
  return closingMps > MIN_CLOSING_MPS ? rangeM / closingMps : Infinity;
}

/** When a car that keeps its speed meets a lead that keeps its deceleration until it is at rest. */
export function timeToContactS(
  rangeM: number,
  egoSpeedMps: number,
  leadSpeedMps: number,
  leadDecelMps2: number,
): number {
  if (rangeM <= 0) return 0;
  const closingMps = egoSpeedMps - leadSpeedMps;
  const discriminant = closingMps * closingMps + 2 * leadDecelMps2 * rangeM;
  // This form of the quadratic's root needs no special case for a steady lead.
  const denominator = discriminant < 0 ? 0 : closingMps + Math.sqrt(discriminant);
  if (denominator <= 0) return Infinity;
  const whileMovingS = (2 * rangeM) / denominator;
  if (leadDecelMps2 <= 0 || leadDecelMps2 * whileMovingS <= leadSpeedMps) return whileMovingS;
  return (rangeM + (leadSpeedMps * leadSpeedMps) / (2 * leadDecelMps2)) / egoSpeedMps;
}
