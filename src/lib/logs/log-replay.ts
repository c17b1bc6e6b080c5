import { withinHalfLane } from "../arbiters/asking.js";
import { carFor, faultsFor, sensorsFor, type Bench } from "../evaluate/bench.js";
import { frameObserver, type Frame } from "../evaluate/loop/frames.js";
import { Loop, type Observer } from "../evaluate/loop/loop.js";
import { FaultTally } from "../sim/faults/fault-tally.js";
import { Injector } from "../sim/faults/injector.js";
import { BrakeMeter, type BrakeCosts } from "./brake-meter.js";
import { LogChecks } from "./checks/log-checks.js";
import { warningsFor } from "./checks/warnings.js";
import { EpisodeCounter, type Episode, type Totals } from "./episodes.js";
import { ExposureMeter, type Exposure } from "./exposure.js";
import { LabelCheck, type LabelFindings } from "./labels/label-check.js";
import type { Label } from "./labels/label-file.js";
import type { Mapping } from "./mapping/mapping.js";
import { DerivedRates } from "./reading/derived-rates.js";
import { LeadRecords } from "./reading/lead-records.js";
import { LogReader } from "./reading/log-reader.js";
import type { Counts, LogRecord } from "./reading/record.js";
import { Sequencer, type LogRun, type Stretch } from "./reading/sequencer.js";
import { RecordedReports } from "./sources/recorded-reports.js";
import { RecordedTruth } from "./sources/recorded-truth.js";
import type { RecordedCycle, Recording } from "./sources/recording.js";

export type LogWatcher = (frame: Frame, run: string) => void;

export interface ReplayOptions {
  mapping?: Mapping;
  /** Take the log as ground truth, and observe it with the bench's sensors from this seed. */
  sensorSeed?: number;
  labels?: readonly Label[];
  watch?: LogWatcher;
  /** Is shown every cycle as well. */
  observer?: Observer<RecordedCycle>;
}

export interface LogResult {
  /** The first of its parts. */
  file: string;
  parts: string[];
  totals: Totals;
  brakeCosts: BrakeCosts;
  exposure: Exposure;
  counts: Counts;
  unusedColumns: string[];
  rateDerived: boolean;
  /** The first and last time. A log of timestamps counts from `originS`, in Unix seconds. */
  clock: { originS: number; fromS: number; toS: number };
  warnings: string[];
  episodes: Episode[];
  labelled?: LabelFindings;
}

/** Replays one log, as its reader is given the rows, in memory that does not grow with its length. */
export class LogReplay {
  readonly reader: LogReader;
  private readonly sequencer: Sequencer;
  private readonly brakes: BrakeMeter;
  private readonly episodes: EpisodeCounter;
  private readonly exposure: ExposureMeter;
  private readonly labelCheck: LabelCheck | undefined;
  private readonly checks: LogChecks;
  private readonly observers: Observer<RecordedCycle>[];
  private readonly clock = { fromS: Infinity, toS: -Infinity };
  private stretches = 0;
  private readonly faults = new FaultTally();
  /** The cycles in which faults took away every report, and those in which they left one. */
  private readonly faultyCycles = { emptied: 0, withReports: 0 };

  constructor(
    private readonly parts: readonly string[],
    private readonly bench: Bench,
    private readonly options: ReplayOptions = {},
  ) {
    const { mapping = {}, labels, sensorSeed, watch, observer } = options;
    const reader = (this.reader = new LogReader(mapping, (record) => this.take(record)));
    this.sequencer = new Sequencer(reader.counts, reader.error, (run, startS) =>
      this.startStretch(run, startS),
    );
    this.labelCheck = labels && new LabelCheck(labels, parts[0], () => reader.firstTimestampS ?? 0);
    this.brakes = new BrakeMeter(carFor(bench, {}));
    this.episodes = new EpisodeCounter(this.brakes, (episode) => this.labelCheck?.episode(episode));
    this.exposure = new ExposureMeter(sensorSeed !== undefined, () => this.episodes.isInEpisode);
    this.checks = new LogChecks(sensorSeed !== undefined);
    const frames =
      watch && frameObserver<RecordedCycle>((frame, { run }) => watch(frame, run.name));
    const faulty: Observer = {
      observe: (sound, _answer, _arbiter, { reports }) => {
        if (reports.length > 0) this.faultyCycles.withReports++;
        else if (sound.reports.length > 0) this.faultyCycles.emptied++;
      },
    };
    this.observers = [
      this.checks,
      this.labelCheck,
      this.episodes,
      this.exposure,
      faulty,
      frames,
      observer,
    ].filter((one) => !!one);
  }

  end(): LogResult {
    const { parts, reader, checks } = this;
    const { counts } = reader;
    const { totals, episodes } = this.episodes;
    this.sequencer.end();
    reader.requireContent();
    totals.trackedCycles = checks.usableCycles;
    return {
      file: parts[0],
      parts: [...parts],
      totals,
      brakeCosts: this.brakes.costs,
      exposure: this.exposure.exposure,
      counts,
      unusedColumns: [...reader.unusedColumns],
      rateDerived: this.derivesRates,
      clock: { originS: reader.firstTimestampS ?? 0, ...this.clock },
      warnings: [
        ...reader.warnings(),
        ...warningsFor(checks, reader, totals),
        ...this.faultWarnings(),
      ],
      episodes,
      labelled: this.labelCheck?.findings,
    };
  }

  private get derivesRates(): boolean {
    return [...this.reader.objects].some(({ rateField }) => rateField === null);
  }

  private faultWarnings(): string[] {
    const { emptied, withReports } = this.faultyCycles;
    const warnings = this.faults.untested.length > 0 ? this.faults.remarks : [];
    if (emptied <= withReports) return warnings;
    return [
      ...warnings,
      "The faults took away most of the reports, so a quiet drive shows nothing.",
    ];
  }

  private take(record: LogRecord): void {
    const { reports } = record;
    if (this.options.sensorSeed !== undefined && !reports.every(withinHalfLane)) {
      // The truth is about one lead, and an object in another lane is none.
      record.reports = reports.filter(withinHalfLane);
      record.beside = reports.filter((report) => !withinHalfLane(report));
      this.reader.counts.outOfPath += record.beside.length;
    }
    this.clock.fromS = Math.min(this.clock.fromS, record.timeS);
    this.clock.toS = Math.max(this.clock.toS, record.timeS);
    this.sequencer.add(record);
  }

  /** Each stretch is a source of its own, with a fresh arbiter. */
  private startStretch(run: LogRun, startS: number): Stretch {
    const { observers, episodes, checks } = this;
    const { counts, error, format } = this.reader;
    const seed = (this.options.sensorSeed ?? 1) + this.stretches++;
    const injector = Injector.of(faultsFor(this.bench), seed);
    const loop = new Loop(this.bench.arbiter, this.recordingOf(run, startS, seed), injector);
    const play = (record?: LogRecord): void => {
      loop.source.feed(record);
      loop.play(observers);
    };
    let stretch: Stretch = {
      add: play,
      end: (isPause) => {
        play();
        counts.outOfPath += loop.withheldReports;
        checks.endStretch(isPause);
        episodes.close();
        this.faults.add(injector?.effects);
      },
    };
    if (this.options.sensorSeed !== undefined) stretch = new LeadRecords(stretch, format, error);
    return this.derivesRates ? new DerivedRates(stretch, counts, error) : stretch;
  }

  private recordingOf(run: LogRun, startS: number, seed: number): Recording {
    const { sensorSeed } = this.options;
    const { error, format } = this.reader;
    const [file] = this.parts;
    if (sensorSeed === undefined) return new RecordedReports(file, run, startS, error, format);
    return new RecordedTruth(file, run, startS, { model: sensorsFor(this.bench), seed });
  }
}
