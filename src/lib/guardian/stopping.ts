/**
 * How much of the gap is used up if the car carries on as it is for `delayS` and then brakes at
 * `decelMps2`. The gap is least either when the speeds match or when both cars have stopped.
 * Decelerations are positive, and last until that car is at rest.
 */
export function gapNeededM(
  ego: { speedMps: number; decelMps2: number },
  leadSpeedMps: number,
  leadDecelMps2: number,
  delayS: number,
  decelMps2: number,
): number {
  const { speedMps: egoSpeedMps, decelMps2: egoDecelMps2 } = ego;
  const egoThenMps = Math.max(0, egoSpeedMps - egoDecelMps2 * delayS);
  const leadThenMps = Math.max(0, leadSpeedMps - leadDecelMps2 * delayS);
  const usedInDelayM =
    travelM(egoSpeedMps, egoThenMps, egoDecelMps2, delayS) -
    travelM(leadSpeedMps, leadThenMps, leadDecelMps2, delayS);

  const leadStopsFirst = leadThenMps * decelMps2 < egoThenMps * leadDecelMps2;
  const closingMps = egoThenMps - leadThenMps;
  let usedBrakingM = 0;
  if (leadStopsFirst) {
    usedBrakingM = stoppingM(egoThenMps, decelMps2) - stoppingM(leadThenMps, leadDecelMps2);
  } else if (closingMps > 0) {
    usedBrakingM = stoppingM(closingMps, decelMps2 - leadDecelMps2);
  }
  return usedInDelayM + Math.max(0, usedBrakingM);
}

function stoppingM(speedMps: number, decelMps2: number): number {
  return (speedMps * speedMps) / (2 * decelMps2);
}

function travelM(fromMps: number, toMps: number, decelMps2: number, durationS: number): number {
  const stopsOnTheWay = toMps === 0 && fromMps > 0;
  return stopsOnTheWay ? stoppingM(fromMps, decelMps2) : ((fromMps + toMps) / 2) * durationS;
}
