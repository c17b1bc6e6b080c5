/**
 * How much of the gap is used up if the car carries on as it is for `delayS` and then brakes at
 * `decelMps2`. The gap is least either when the speeds match or when both cars have stopped.
 * Decelerations are positive, and last until that car is at rest.
 */
export function gapNeededM(
  { speedMps, decelMps2: egoDecelMps2 }: { speedMps: number; decelMps2: number },
  closingMps: number,
  leadDecelMps2: number,
  delayS: number,
  decelMps2: number,
): number {
  // If it closes faster than the car moves, it reverses or the speed reads low. Both need more room.
  const egoSpeedMps = Math.max(speedMps, closingMps);
  const leadSpeedMps = egoSpeedMps - closingMps;
  const egoThenMps = Math.max(0, egoSpeedMps - egoDecelMps2 * delayS);
  const leadThenMps = Math.max(0, leadSpeedMps - leadDecelMps2 * delayS);
  const usedInDelayM =
    travelM(egoSpeedMps, egoThenMps, egoDecelMps2, delayS) -
    travelM(leadSpeedMps, leadThenMps, leadDecelMps2, delayS);

  const leadStopsFirst = leadThenMps * decelMps2 < egoThenMps * leadDecelMps2;
  let usedBrakingM = 0;
  if (leadStopsFirst)
    usedBrakingM = stoppingM(egoThenMps, decelMps2) - stoppingM(leadThenMps, leadDecelMps2);
  else if (egoThenMps > leadThenMps)
    usedBrakingM = stoppingM(egoThenMps - leadThenMps, decelMps2 - leadDecelMps2);
  return usedInDelayM + Math.max(0, usedBrakingM);
}

const stoppingM = (fromMps: number, decelMps2: number): number => fromMps ** 2 / (2 * decelMps2);

function travelM(fromMps: number, toMps: number, decelMps2: number, durationS: number): number {
  const stopsOnTheWay = toMps === 0 && fromMps > 0;
  return stopsOnTheWay ? stoppingM(fromMps, decelMps2) : ((fromMps + toMps) / 2) * durationS;
}
