export const MAX_SEED = 2 ** 32 - 1;

/** Each use of a seed draws from its own stream, so that sensor noise never shapes the traffic. */
const STREAMS = { sensors: 1, traffic: 2 };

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

/** Seeded random numbers, from Doty-Humphrey's sfc32 generator. */
export class Random {
  private readonly state: Int32Array;

  constructor(seed: number, stream: keyof typeof STREAMS) {
    this.state = Int32Array.of(0, seed, STREAMS[stream], 1);
    // Neighbouring seeds start alike; these rounds part them.
    for (let i = 0; i < 16; i++) this.int32();
  }

  /** From 0 up to, but not including, 1. */
  uniform(): number {
    return (this.int32() + TWO_31) / (2 * TWO_31);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.uniform();
  }

  /** A whole number, both ends included. */
  integer(min: number, max: number): number {
    return min + Math.floor((max - min + 1) * this.uniform());
  }

  /** Mean 0, standard deviation 1. */
  normal(): number {
    const bits = this.int32();
    const layer = bits & (LAYERS - 1);
    const x = (bits / TWO_31) * EDGES[layer];
    return Math.abs(x) < EDGES[layer + 1] ? x : this.normalAtEdge(x, layer);
  }

  /** The 3% of draws that do not fall plainly under the curve. */
  private normalAtEdge(x: number, layer: number): number {
    if (layer === 0) return Math.sign(x) * this.tail();
    const height = this.between(bell(EDGES[layer]), bell(EDGES[layer + 1]));
    return height < bell(x) ? x : this.normal();
  }

  private tail(): number {
    const excess = -Math.log(1 - this.uniform()) / TAIL_START;
    const accepted = -2 * Math.log(1 - this.uniform()) > excess * excess;
    return accepted ? TAIL_START + excess : this.tail();
  }

  private int32(): number {
    const { state } = this;
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  }
}
