/** How two quantities vary together, in flat memory. */
export class Covariance {
  count = 0;

  private meanX = 0;
  private meanY = 0;
  private xx = 0;
  private xy = 0;
  private yy = 0;

  add(x: number, y: number): void {
    const [dx, dy] = [x - this.meanX, y - this.meanY];
    this.count++;
    this.meanX += dx / this.count;
    this.meanY += dy / this.count;
    this.xx += dx * (x - this.meanX);
    this.xy += dx * (y - this.meanY);
    this.yy += dy * (y - this.meanY);
  }

  /** Of y on x, by least squares. */
  get slope(): number {
    return this.xy / this.xx;
  }

  /** The slope, in its own standard errors. */
  get tScore(): number {
    const { count, xx, xy, yy } = this;
    return xy * Math.sqrt((count - 2) / Math.max(0, xx * yy - xy * xy));
  }
}
