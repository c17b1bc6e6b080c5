/** The code and the files that a site was made from. */
export interface Version {
  /** A hash of the code that makes results, which tells apart two edits of one commit. */
  codeVersion: string;
  /** Null outside a git checkout. */
  commit: string | null;
  uncommittedChanges: boolean;
  /** For each of the user's files, by the name that pages show: what a command calls it. */
  paths: Partial<Record<string, string>>;
}

/** What it takes to get a set of results again. */
export interface Provenance extends Version {
  seed: number;
  trials: number;
  /** The preset, or "basic and road" when its scenarios differ. */
  sensors: string;
}
