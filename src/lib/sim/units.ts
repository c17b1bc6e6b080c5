/** The sensors' period. The simulator shares no code with the arbiter, so it keeps its own. */
export const CYCLES_PER_S = 20;
export const CYCLE_S = 1 / CYCLES_PER_S;

/** The car and the traffic move in finer steps. */
export const TICKS_PER_CYCLE = 5;
export const TICKS_PER_S = TICKS_PER_CYCLE * CYCLES_PER_S;
export const TICK_S = CYCLE_S / TICKS_PER_CYCLE;

export const GRAVITY_MPS2 = 9.80665;

/** The range of own speeds in which a forward-collision system has to work. */
export const OPERATING_KPH = { min: 10, max: 145 };

export const fromKph = (kph: number): number => kph / 3.6;
export const toKph = (mps: number): number => mps * 3.6;

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Divides, since multiplying by 0.05 prints as 0.15000000000000002. */
export const toSeconds = (cycles: number): number => cycles / CYCLES_PER_S;
export const toCycles = (seconds: number): number => Math.round(seconds * CYCLES_PER_S);

/** A run goes on this long after the car has stopped, and something may yet come into it. */
export const DWELL_CYCLES = 60;
