declare module "jstat" {
  const jStat: {
    normal: { inv(probability: number, mean: number, sd: number): number };
    studentt: { inv(probability: number, degrees: number): number };
    gamma: { inv(probability: number, shape: number, scale: number): number };
    binomial: { cdf(successes: number, trials: number, probability: number): number };
  };
  export default jStat;
}
