export const MAX_SEED = 2 ** 32 - 1;

/** Each use of a seed draws from its own stream, so that sensor noise never shapes the traffic. */
const STREAMS = {
  sensors: 1,
  traffic: 2,
  lateral: 3,
  drift: 4,
  search: 5,
  sample: 6,
  faults: 7,
  flicker: 8,
  claims: 9,
  classes: 10,
};

const TWO_31 = 2147483648;

// Marsaglia and Tsang's ziggurat: 128 layers of equal area under the normal curve.
const LAYERS = 128;
const TAIL_START = 3.442619855899;
const LAYER_AREA = 9.91256303526217e-3;
const bell = (x: number): number => Math.exp(-0.5 * x * x);
const EDGES = new Float64Array(LAYERS + 1);
EDGES[0] = LAYER_AREA / bell(TAIL_START);
EDGES[1] = TAIL_START;
for (let i = 2; i < LAYERS; i++) {
  EDGES[i] = Math.sqrt(-2 * Math.log(LAYER_AREA / EDGES[i - 1] + bell(EDGES[i - 1])));
}
const HEIGHTS = EDGES.map(bell);

/** Over a year of cycles. */
export const NEVER = 2 ** 30 - 1;

/** The rate of a Poisson process that has this chance of an event in any one cycle. */
export const rateOf = (chance: number): number => -Math.log1p(-chance);

/** Seeded random numbers, from Doty-Humphrey's sfc32 generator. */
export class Random {
  private a = 0;
  private b: number;
  private c: number;
  private counter = 1;

  constructor(seed: number, stream: keyof typeof STREAMS) {
    this.b = seed | 0;
    this.c = STREAMS[stream];
    // Neighbouring seeds start alike, so the first few numbers are passed over.
    for (let i = 0; i < 16; i++) this.int32();
  }

  /** From 0 up to, but not including, 1. */
  uniform(): number {
    return (this.int32() + TWO_31) / (2 * TWO_31);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.uniform();
  }

  sign(): 1 | -1 {
    return this.uniform() < 0.5 ? 1 : -1;
  }

  /** A whole number, both ends included. */
  integer(min: number, max: number): number {
    return (min + (max - min + 1) * this.uniform()) | 0;
  }

  /** How many cycles pass before the next event. One draw stands for them all. */
  cyclesBefore(eventsPerCycle: number): number {
    if (eventsPerCycle === 0) return NEVER;
    return Math.min(NEVER, -Math.log(1 - this.uniform()) / eventsPerCycle) | 0;
  }

  /** Mean 0, standard deviation 1. */
  normal(): number {
    const bits = this.int32();
    const layer = bits & (LAYERS - 1);
    const x = (bits / TWO_31) * EDGES[layer];
    return Math.abs(x) < EDGES[layer + 1] ? x : +this.normalAtEdge(bits);
  }

  /** The 3% of draws that do not fall plainly under the curve. */
  private normalAtEdge(bits: number): number {
    const layer = bits & (LAYERS - 1);
    if (layer === 0) return Math.sign(bits) * this.tail();
    const x = (bits / TWO_31) * EDGES[layer];
    return this.between(HEIGHTS[layer], HEIGHTS[layer + 1]) < bell(x) ? x : this.normal();
  }

  private tail(): number {
    const excess = -Math.log(1 - this.uniform()) / TAIL_START;
    const accepted = -2 * Math.log(1 - this.uniform()) > excess * excess;
    return accepted ? TAIL_START + excess : this.tail();
  }

  private int32(): number {
    const { a, b, c, counter } = this;
    const result = (a + b + counter) | 0;
    this.counter = (counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }
}
