export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function sd(values) {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

export function correlation(xs, ys) {
  return (mean(xs.map((x, i) => x * ys[i])) - mean(xs) * mean(ys)) / (sd(xs) * sd(ys));
}

export const share = (values, holds) => values.filter(holds).length / values.length;
