import { withinHalfLane } from "../arbiters/asking.js";
import { sensorsFor, type Bench } from "../evaluate/bench.js";
import { Sensors } from "../sim/sensors/sensors.js";
import { blindSpots } from "./checks/warnings.js";
import { DerivedRates } from "./reading/derived-rates.js";
import { EpisodeCounter, type Episode, type Totals } from "./episodes.js";
import { LabelCheck, type LabelFindings } from "./labels/label-check.js";
import type { Label } from "./labels/label-file.js";
import { LogReader } from "./reading/log-reader.js";
import type { Mapping } from "./mapping/mapping.js";
import { Player, type LogWatcher } from "./sources/player.js";
import { RateCheck } from "./checks/rate-check.js";
import type { Counts, LogRecord } from "./reading/record.js";
import { RecordedCycles } from "./sources/recorded-cycles.js";
import { Sampling } from "./checks/sampling.js";
import { Sequencer, type LogRun, type Stretch } from "./reading/sequencer.js";
import { SimulatedCycles } from "./sources/simulated-cycles.js";
import { TrackCheck } from "./checks/track-check.js";

export interface ReplayOptions {
  mapping?: Mapping;
  /** Take the log as ground truth, and observe it with the bench's sensors from this seed. */
  sensorSeed?: number;
  labels?: readonly Label[];
  watch?: LogWatcher;
}

export interface LogResult {
  /** The first of its parts. */
  file: string;
  parts: string[];
  totals: Totals;
  counts: Counts;
  unusedColumns: string[];
  rateDerived: boolean;
  /** The first and last time. A log of timestamps counts from `originS`, in Unix seconds. */
  clock: { originS: number; fromS: number; toS: number };
  warnings: string[];
  episodes: Episode[];
  labelled?: LabelFindings;
}

/** Replays one log, given in pieces of text, in memory that does not grow with its length. */
export class LogReplay {
  private readonly parts: string[];
  private readonly reader: LogReader;
  private readonly sequencer: Sequencer;
  private readonly episodes: EpisodeCounter;
  private readonly labelCheck: LabelCheck | undefined;
  private readonly rateCheck = new RateCheck();
  private readonly sampling = new Sampling();
  private readonly tracks: TrackCheck;
  private run: LogRun | undefined;
  private stretches = 0;

  constructor(
    file: string,
    private readonly bench: Bench,
    private readonly options: ReplayOptions = {},
  ) {
    const { mapping = {}, labels, sensorSeed } = options;
    const reader = (this.reader = new LogReader(mapping, (record) => this.take(record)));
    this.sequencer = new Sequencer(reader.counts, reader.error, (run) => this.startStretch(run));
    this.labelCheck = labels && new LabelCheck(labels, file, () => reader.firstTimestampS ?? 0);
    this.episodes = new EpisodeCounter(this.labelCheck);
    this.tracks = new TrackCheck(sensorSeed !== undefined);
    this.parts = [file];
    reader.startFile(file);
  }

  push(text: string): void {
    this.reader.push(text);
  }

  /** The text that follows is another file of the same log. */
  continueIn(file: string): void {
    this.reader.endFile();
    this.reader.startFile(file);
    this.parts.push(file);
  }

  end(): LogResult {
    const { parts, reader, tracks, sampling } = this;
    const { counts, layout } = reader;
    const { totals, episodes } = this.episodes;
    reader.endFile();
    this.sequencer.end();
    reader.requireContent();
    totals.trackedCycles = Math.min(
      tracks.tracked.cycles,
      totals.cycles + totals.notApplicableCycles,
    );
    return {
      file: parts[0],
      parts,
      totals,
      counts,
      unusedColumns: [...reader.unusedColumns],
      rateDerived: layout.rateField === null,
      clock: { originS: reader.firstTimestampS ?? 0, fromS: sampling.firstS, toS: sampling.lastS },
      warnings: [
        ...this.rateCheck.warnings(),
        ...reader.warnings(),
        ...blindSpots({ layout, counts, totals, tracks, sampling }),
      ],
      episodes,
      labelled: this.labelCheck?.findings,
    };
  }

  private take(record: LogRecord): void {
    if (this.options.sensorSeed !== undefined) {
      // The truth is about one lead, and an object in another lane is none.
      const inPath = record.reports.filter(withinHalfLane);
      this.reader.counts.outOfPath += record.reports.length - inPath.length;
      record.reports = inPath;
    }
    this.sequencer.add(record);
  }

  /** A record passes from the deriving of rates, through the checks, to the cycles. */
  private startStretch(run: LogRun): Stretch {
    const { rateCheck, sampling, tracks } = this;
    const { counts, error, layout } = this.reader;
    const cycles = this.cyclesFor(run);
    tracks.startStretch(run === this.run);
    this.run = run;
    const checked: Stretch = {
      add(record) {
        if (layout.rateField !== null) rateCheck.add(record);
        sampling.add(record);
        tracks.add(record, run.originS);
        cycles.add(record);
      },
      end() {
        sampling.endStretch();
        cycles.end();
      },
    };
    return layout.rateField === null ? new DerivedRates(checked, counts, error) : checked;
  }

  private cyclesFor(run: LogRun): Stretch {
    const { bench, episodes } = this;
    const { counts, error } = this.reader;
    const { sensorSeed, watch } = this.options;
    const file = this.parts[0];
    const player = new Player(run, { file, factory: bench.arbiter, episodes, counts, watch });
    if (sensorSeed === undefined) return new RecordedCycles(player, error);
    return new SimulatedCycles(
      player,
      new Sensors(sensorsFor(bench), sensorSeed + this.stretches++),
      error,
    );
  }
}

/** Replays a log that is already in memory. */
export function replayText(
  file: string,
  text: string,
  bench: Bench,
  options?: ReplayOptions,
): LogResult {
  const replay = new LogReplay(file, bench, options);
  replay.push(text);
  return replay.end();
}
