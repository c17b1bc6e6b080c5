/** How two quantities vary together, in flat memory. */
export class Covariance {
  /** The sum of the weights. */
  count = 0;
  meanX = 0;
  meanY = 0;

  private xx = 0;
  private xy = 0;
  private yy = 0;

  add(x: number, y: number, weight = 1): void {
    const [dx, dy] = [weight * (x - this.meanX), weight * (y - this.meanY)];
    this.count += weight;
    this.meanX += dx / this.count;
    this.meanY += dy / this.count;
    this.xx += dx * (x - this.meanX);
    this.xy += dx * (y - this.meanY);
    this.yy += dy * (y - this.meanY);
  }

  get sdX(): number {
    return Math.sqrt(this.xx / this.count);
  }

  /** Of y on x, by least squares. */
  get slope(): number {
    return this.xy / this.xx;
  }

  /** The slope, in its own standard errors, where every weight is 1. */
  get tScore(): number {
    const { count, xx, xy, yy } = this;
    return xy * Math.sqrt((count - 2) / Math.max(0, xx * yy - xy * xy));
  }
}
