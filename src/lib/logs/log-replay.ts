import { isInPath } from "../arbiters/asking.js";
import { sensorsFor, type Bench } from "../evaluate/bench.js";
import type { CsvReader } from "../files/csv-reader.js";
import { InputError } from "../input-error.js";
import { Sensors } from "../sim/sensors.js";
import { layoutOf, type Layout } from "./columns.js";
import { EpisodeCounter, type Episode, type Totals } from "./episodes.js";
import { LogReader } from "./log-reader.js";
import { Player, type LogWatcher } from "./player.js";
import { RateCheck } from "./rate-check.js";
import { RecordedCycles } from "./recorded-cycles.js";
import { Sequencer, type LogRun, type Stretch } from "./sequencer.js";
import { SimulatedCycles } from "./simulated-cycles.js";

export interface ReplayOptions {
  layout?: Layout;
  /** Take the log as ground truth, and observe it with the bench's sensors from this seed. */
  sensorSeed?: number;
  watch?: LogWatcher;
}

export interface LogResult {
  file: string;
  totals: Totals;
  /** Everything that was read, moved or left out. */
  counts: LogReader["counts"] & Sequencer["counts"] & { titleRows: number; emptyRows: number };
  unusedColumns: string[];
  warnings: string[];
  episodes: Episode[];
}

/** Replays one log, given in pieces of text, in memory that does not grow with its length. */
export class LogReplay {
  private readonly reader: LogReader;
  private readonly sequencer: Sequencer;
  private readonly episodes = new EpisodeCounter();
  private readonly rateCheck = new RateCheck();
  private readonly error: CsvReader["error"] = (cause, line) => this.reader.csv.error(cause, line);
  private stretches = 0;

  constructor(
    private readonly file: string,
    private readonly bench: Bench,
    private readonly options: ReplayOptions = {},
  ) {
    this.sequencer = new Sequencer(this.error, (run) => this.startStretch(run));
    this.reader = new LogReader(file, options.layout ?? layoutOf(), (row) => {
      if (row.report && isInPath(row.report)) this.rateCheck.add(row.run, row.timeS, row.report);
      else if (row.report && options.sensorSeed !== undefined) {
        // The truth is about one lead, and an object in another lane is none.
        this.reader.counts.outOfPath++;
        row.report = null;
      }
      this.sequencer.add(row);
    });
  }

  push(text: string): void {
    this.reader.csv.push(text);
  }

  end(): LogResult {
    const { file, reader, sequencer } = this;
    const { counts, csv, firstDefect, unusedColumns } = reader;
    csv.end();
    sequencer.end();
    if (counts.rows === 0) throw new InputError(`${file}: no rows under the header`);
    if (firstDefect && counts.malformed === counts.reports) {
      throw csv.error(
        `${firstDefect.cause}, and no other report is usable either`,
        firstDefect.line,
      );
    }
    return {
      file,
      totals: this.episodes.totals,
      counts: {
        ...counts,
        ...sequencer.counts,
        titleRows: csv.titleRows,
        emptyRows: csv.emptyRows,
      },
      unusedColumns,
      warnings: this.warnings(),
      episodes: this.episodes.episodes,
    };
  }

  private startStretch(run: LogRun): Stretch {
    const { file, bench, episodes, error } = this;
    const { sensorSeed, watch } = this.options;
    const { counts } = this.reader;
    const player = new Player(run, { file, factory: bench.arbiter, episodes, counts, watch });
    if (sensorSeed === undefined) return new RecordedCycles(player, error);
    return new SimulatedCycles(
      player,
      new Sensors(sensorsFor(bench), sensorSeed + this.stretches++),
      error,
    );
  }

  private warnings(): string[] {
    const { counts, firstDefect } = this.reader;
    const { pauses } = this.sequencer.counts;
    const warnings = this.rateCheck.warnings();
    if (firstDefect) {
      warnings.push(
        `malformed reports left out: ${counts.malformed}, the first on line ${firstDefect.line}, where ${firstDefect.cause}`,
      );
    }
    if (pauses > 0 && this.episodes.totals.cycles < 2 * pauses) {
      warnings.push(
        "the rows are over 2 s apart, so the arbiter keeps starting afresh. If the time is in milliseconds, add --column time_s=COLUMN:ms",
      );
    }
    return warnings;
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
