import type { SingleBar } from "cli-progress";

/** A bar on standard error, on a terminal only, and only for work whose size is known. */
export async function progressBar(total: number): Promise<SingleBar | undefined> {
  if (!process.stderr.isTTY || total === 0 || total === Infinity) return undefined;
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    format: "{bar} {value}/{total} runs",
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, 0);
  return bar;
}
