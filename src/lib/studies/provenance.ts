/** What it takes to get a set of results again. */
export interface Provenance {
  /** Null outside a git checkout. */
  commit: string | null;
  uncommittedChanges: boolean;
  seed: number;
  trials: number;
  /** Every value, defaults included. */
  settings: Record<"arbiter" | "sensors" | "car", Record<string, number>>;
}
