// The runs that a gate's page draws.
import type { Frame } from "../evaluate/loop/frames.js";
import type { Trace } from "../evaluate/trace.js";
import { isWaived } from "./gate-words.js";
import type { Evidence, GateResult } from "./verdict.js";

const MAX_DRAWN = 4;
/** 15 s. A longer run would swell the file, and flatten its charts. */
const MAX_FRAMES = 300;

export interface RunToDraw extends Evidence {
  scenario: string;
  seed: number;
  /** Its entry's place in the plan. */
  suite: number;
  /** Why it is shown. */
  heading: string;
  isRegression: boolean;
}

export interface DrawnRun extends RunToDraw {
  title: string;
  /** The arbiter's, and for a regression the other's too. */
  takes: (Trace & { arbiter: string; curvaturePerM: number })[];
}

/** What is put in the page. */
export interface GatePage {
  result: GateResult;
  runs: DrawnRun[];
}

/** Rows that fail the gate, regressions and waived rows; with none of those, the failures that met rows allow. */
export function runsToDraw({ suites }: GateResult): RunToDraw[] {
  const ranked = suites
    .flatMap(({ rows, against }, suite) => [
      ...rows.map((row) => {
        const { failsGate, title, worst, evidence } = row;
        const [rank, how] = failsGate
          ? [0, "Missed"]
          : isWaived(row)
            ? [2, "Waived"]
            : [3, "Met, with failing runs"];
        const share = worst ? worst.failures / worst.runs : 0;
        return { rank, share, suite, evidence, heading: `${how}. ${title}`, isRegression: false };
      }),
      ...(against?.regressions ?? []).map(({ description, evidence }) => ({
        rank: 1,
        share: 0,
        suite,
        evidence,
        heading: `Regressed. ${description}`,
        isRegression: true,
      })),
    ])
    .filter(({ evidence }) => evidence?.scenario !== undefined)
    .sort(
      (a, b) => a.rank - b.rank || impactOf(b.evidence) - impactOf(a.evidence) || b.share - a.share,
    );
  const isAllMet = ranked.at(0)?.rank === 3;
  return ranked
    .filter(({ rank }) => isAllMet || rank < 3)
    .map(({ suite, heading, isRegression, evidence }) => ({
      suite,
      heading,
      isRegression,
      ...(evidence as Required<Evidence>),
    }))
    .filter(
      ({ scenario }, index, all) => all.findIndex((one) => one.scenario === scenario) === index,
    )
    .slice(0, MAX_DRAWN);
}

const impactOf = (evidence: Evidence | null): number => evidence?.impactKph ?? 0;

/** The part of a long run that leads up to its contact, or else lies around its last alert. */
export function excerptOf<Take extends Pick<Trace, "frames" | "run">>(takes: Take[]): Take[] {
  const [{ frames, run }] = takes;
  const lastAlert = frames.findLastIndex(({ decision }: Frame) => decision !== "NoAction");
  const wanted =
    run.finish === "contact" || lastAlert < 0 ? frames.length : lastAlert + MAX_FRAMES / 5;
  const from = Math.max(0, Math.min(wanted, frames.length) - MAX_FRAMES);
  return takes
    .map((take) => ({ ...take, frames: take.frames.slice(from, from + MAX_FRAMES) }))
    .filter((take) => take.frames.length > 0);
}
