// Turns the frames of a CAN log into records, whose columns are called MESSAGE.SIGNAL.
import type { Cell, Row } from "../../../files/cells.js";
import { UnreadableFile } from "../../../input-error.js";
import { optionsOf } from "../../mapping/mapping.js";
import { UnmappedLog } from "../../mapping/proposal.js";
import { faultInUnits } from "../../mapping/units-row.js";
import type { LogReader } from "../../reading/log-reader.js";
import {
  kindsFor,
  columnNamesOf,
  describeMissing,
  listed,
  missingAmong,
  refusalListing,
} from "../contents.js";
import type { Reading } from "../formats.js";
import { CutShort, cutWarning, textOf } from "../log-file.js";
import { AscParser } from "./asc.js";
import { Buses, readDatabase, type Database } from "./buses.js";
import { CANDUMP } from "./candump.js";
import type { Message } from "./dbc.js";
import { Decoder } from "./decoder.js";
import type { CanFrame, CanLine, LineParser } from "./frame.js";

/** A 64-byte frame in decimal takes about 400 characters. */
const MAX_LINE_LENGTH = 4096;
/** Enough to list the messages of a log that cannot be read: some minutes of it. */
const LISTED_LINES = 1_000_000;

export const readCandump = (reading: Reading): Promise<void> => readCan(reading, CANDUMP);
export const readAsc = (reading: Reading): Promise<void> => readCan(reading, new AscParser());

async function readCan({ file, bytes, open, reader }: Reading, parser: LineParser): Promise<void> {
  const databases = await Promise.all(
    (reader.mapping.dbc ?? []).map((one) => readDatabase(one, open)),
  );
  const log = new CanLog(file.name, parser, databases, reader);
  let pending = "";
  let isCut = false;
  try {
    for await (const text of textOf(bytes)) {
      const lines = (pending + text).split("\n");
      pending = (lines.pop() as string).slice(0, MAX_LINE_LENGTH + 1);
      for (const line of lines) log.readLine(line);
      if (!log.isReadable && log.line > LISTED_LINES) break;
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
    isCut = true;
  }
  log.end(pending, isCut);
}

class CanLog {
  line = 0;

  private readonly buses: Buses;
  private readonly wanted = new Map<Message, { index: number; decoder: Decoder }[]>();
  /** The bus that each wanted message has come on, by its name. */
  private readonly busOf = new Map<string, string>();
  private readonly isFirstFile: boolean;
  /** Undefined when the DBC files lack a column. */
  private readonly read: ((row: Row) => void) | undefined;
  /** One row serves every frame. It is blank between them. */
  private readonly row: Cell[] = [];

  constructor(
    private readonly file: string,
    private readonly parser: LineParser,
    private readonly databases: readonly Database[],
    private readonly reader: LogReader,
  ) {
    const { layout, counts } = reader;
    const messages = kindsFor(
      databases.flatMap((one) => one.messages),
      layout,
    );
    const units = new Map(
      messages.flatMap((one) => columnNamesOf(one).map((name, i) => [name, one.signals[i].unit])),
    );
    const names = ["time_s", ...units.keys()];
    this.isFirstFile = counts.rows === 0;
    this.buses = new Buses(file, databases, messages);
    if (missingAmong(names, layout).length > 0) return;
    const { read, used } = reader.startFile({ file, kind: "can", place: this }, names);
    this.read = read;
    this.row = names.map(() => undefined);
    for (const message of messages) {
      const signals = columnNamesOf(message)
        .map((name, i) => ({ index: names.indexOf(name), signal: message.signals[i] }))
        .filter(({ index }) => used.includes(index));
      const lost = signals.find(({ signal }) => signal.sentWhen && !signal.sentWhen.multiplexer);
      if (lost)
        throw new UnreadableFile(
          `${file}: the DBC does not say what multiplexes ${names[lost.index]}`,
        );
      this.wanted.set(
        message,
        signals.map(({ index, signal }) => ({ index, decoder: new Decoder(signal) })),
      );
    }
    const fault = faultInUnits(layout, names, ["s", ...units.values()], { knownOnly: true });
    if (fault) reader.doubt("units", `the DBC has ${fault}`);
  }

  get isReadable(): boolean {
    return this.read !== undefined && !this.buses.isAmbiguous;
  }

  readLine(text: string): void {
    this.line++;
    this.take(this.parse(text));
  }

  /** @param last What follows the last line break. It may be whole, or only the start of a line. */
  end(last: string, isCut: boolean): void {
    const { parser, buses, reader } = this;
    const content = this.parse(last);
    const isWhole =
      typeof content === "object"
        ? !isCut && parser.showsCuts && content.hex.length >= (buses.streamOf(content)?.digits ?? 0)
        : content !== "damaged";
    const where = `after line ${this.line++}`;
    if (isWhole) this.take(content);
    const names = buses.kinds().flatMap(columnNamesOf);
    // A short last part of a drive may lack a slow message.
    const lacksColumn = this.isFirstFile && missingAmong(names, reader.layout).length > 0;
    if (!this.isReadable || lacksColumn) throw this.refusal(names);
    if (isCut || !isWhole || parser.isOpen)
      reader.doubt(this.file, cutWarning(where + (this.isFirstFile ? "" : ` of ${this.file}`)));
  }

  private parse(padded: string): CanLine {
    if (padded.length > MAX_LINE_LENGTH) return "damaged";
    const text = padded.trim();
    return text === "" ? "event" : this.parser.parse(text);
  }

  private take(content: CanLine): void {
    const { reader } = this;
    if (typeof content === "object") this.takeFrame(content);
    else if (content === "error") reader.counts.errorFrames++;
    else if (content === "remote") reader.counts.remoteFrames++;
    else if (content === "damaged") reader.noteDamaged("the line is no CAN frame");
  }

  private takeFrame(frame: CanFrame): void {
    const { reader, row } = this;
    const { message, frames, bus } = this.buses.count(frame);
    const signals = message && this.wanted.get(message);
    if (!signals || !this.isReadable) return void reader.counts.otherFrames++;
    if (frames === 1) this.requireOneBus(message.name, bus);
    let isShort = false;
    for (const { index, decoder } of signals) {
      const value = decoder.valueIn(frame.hex);
      isShort ||= value === null;
      row[index] = value ?? undefined;
    }
    row[0] = frame.timeS;
    if (isShort) reader.noteDamaged(`the frame is too short for ${message.name}; check the DBC`);
    else if (signals.some(({ index }) => row[index] !== undefined)) this.read?.(row);
    else reader.counts.otherFrames++;
    for (const { index } of signals) row[index] = undefined;
  }

  /** Two radars of one make would read as one. */
  private requireOneBus(name: string, bus: string): void {
    const other = this.busOf.get(name) ?? bus;
    this.busOf.set(name, bus);
    if (other === bus) return;
    throw this.reader.error(
      `${name} comes on both ${other} and ${bus}; bind its DBC to one of them`,
    );
  }

  private refusal(names: string[]): UnreadableFile {
    const { file, buses, databases, reader } = this;
    const { layout, mapping } = reader;
    const all = buses.names.join(", ");
    if (buses.names.length === 0) return new UnreadableFile(`${file} has no CAN frame with data`);
    if (databases.length === 0) {
      return new UnreadableFile(
        `${file} is a CAN log, which needs a DBC file. It holds:${listed(buses.describeUnnamed())}Bind a DBC to each bus that you need, as in --dbc ${buses.names[0]}=FILE.dbc`,
      );
    }
    const dbc = buses.rebind();
    const cause = dbc.every((binding, at) => binding === mapping.dbc?.[at].trim())
      ? `${file}: ${describeMissing(names, layout)}`
      : `${file} has the buses ${all}, and each DBC must be bound to its own`;
    const kinds = buses.kinds();
    if (missingAmong(kinds.flatMap(columnNamesOf), layout).length > 0) {
      return refusalListing(cause, kinds, { ...mapping, dbc }, buses.describeUnnamed());
    }
    const options = optionsOf({ dbc }).join(" ");
    return new UnmappedLog(`${cause}. By their ids, these fit: ${options}`, { ...mapping, dbc });
  }
}
