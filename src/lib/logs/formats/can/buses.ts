// Which messages each bus of a CAN log carries, by the DBC files bound to it.
import { detached } from "../../../files/csv-values.js";
import { UnreadableFile } from "../../../input-error.js";
import { dbcBinding, parseDbcOption } from "../../mapping/mapping.js";
import { describeRate, type MessageKind } from "../contents.js";
import { textOf, type OpenFile } from "../log-file.js";
import { parseDbc, type Message } from "./dbc.js";
import { describeId, type CanFrame } from "./frame.js";

const MAX_DBC_LENGTH = 50_000_000;
/** Of ids that no DBC names. A damaged or fuzzed bus could have any number. */
const MAX_COUNTED_IDS = 10_000;
const MAX_BUSES = 64;
const IDS_SHOWN = 40;

export interface Database {
  /** Undefined for one that is meant for the log's only bus. */
  bus: string | undefined;
  file: string;
  messages: Message[];
}

export async function readDatabase(option: string, open: OpenFile): Promise<Database> {
  const { bus, file } = parseDbcOption(option);
  let text = "";
  // The format's own encoding. Names and numbers read the same in any other but UTF-16.
  for await (const piece of textOf(open(file).stream(), "windows-1252")) {
    text += piece;
    if (text.length > MAX_DBC_LENGTH) throw new UnreadableFile(`${file} is over 50 MB`);
  }
  return { bus, file, messages: parseDbc(file, text) };
}

/** The frames of one id on one bus. */
export interface Stream {
  bus: string;
  id: number;
  message: Message | undefined;
  frames: number;
  firstS: number;
  lastS: number;
  /** The length of the latest frame's `hex`. */
  digits: number;
}

const rateHzOf = ({ frames, firstS, lastS }: Stream): number => (frames - 1) / (lastS - firstS);

export class Buses {
  private readonly streams = new Map<string, Map<number, Stream>>();

  /** @param wanted Go before any other message of the same id. */
  constructor(
    private readonly file: string,
    private readonly databases: readonly Database[],
    private readonly wanted: readonly Message[],
  ) {}

  /** Buses reuse each other's ids, so a DBC that names none would misread some. */
  get isAmbiguous(): boolean {
    return this.streams.size > 1 && this.databases.some(({ bus }) => bus === undefined);
  }

  get names(): string[] {
    return [...this.streams.keys()].sort();
  }

  /** Undefined if none has come before. */
  streamOf({ bus, id }: CanFrame): Stream | undefined {
    return this.streams.get(bus)?.get(id);
  }

  count(frame: CanFrame): Stream {
    const stream = this.streamOf(frame) ?? this.start(frame);
    stream.frames++;
    stream.lastS = frame.timeS;
    stream.digits = frame.hex.length;
    return stream;
  }

  /** The named messages that have come. */
  kinds(): MessageKind[] {
    return this.all().flatMap((stream) =>
      stream.message
        ? { ...stream.message, note: `bus ${stream.bus}`, rateHz: rateHzOf(stream) }
        : [],
    );
  }

  /** A line for each bus that has ids which no DBC names. */
  describeUnnamed(): string[] {
    return this.names.flatMap((bus) => {
      const ids = this.all()
        .filter((stream) => stream.bus === bus && !stream.message)
        .sort((a, b) => a.id - b.id)
        .map((stream) => `${describeId(stream.id)} (${describeRate(rateHzOf(stream))})`);
      const more = ids.length > IDS_SHOWN ? ` and ${ids.length - IDS_SHOWN} more` : "";
      return ids.length > 0
        ? `bus ${bus}, ids in no DBC: ${ids.slice(0, IDS_SHOWN).join(", ")}${more}`
        : [];
    });
  }

  /** The `--dbc` options, with each file moved to the bus that has most of its ids, if its own has far fewer. */
  rebind(): string[] {
    const bound = this.databases.map((database) => {
      const known = (bus = ""): number =>
        database.messages.filter(({ id }) => this.streams.get(bus)?.has(id)).length;
      const [best] = this.names.sort((a, b) => known(b) - known(a));
      const isPlaced =
        database.bus === undefined ? !this.isAmbiguous : 2 * known(database.bus) >= known(best);
      return isPlaced ? database : { ...database, bus: best };
    });
    for (const stream of this.all()) stream.message = this.messageOf(stream, bound);
    return bound.map(({ bus, file }) => dbcBinding(bus, file));
  }

  private all(): Stream[] {
    return [...this.streams.values()].flatMap((ofBus) => [...ofBus.values()]);
  }

  private start({ bus: name, id, timeS }: CanFrame): Stream {
    const bus = detached(name);
    const ofBus = this.streams.get(bus) ?? new Map<number, Stream>();
    if (this.streams.set(bus, ofBus).size > MAX_BUSES) {
      throw new UnreadableFile(`${this.file} has over ${MAX_BUSES} buses`);
    }
    const message = this.messageOf({ bus, id }, this.databases);
    const stream = { bus, id, message, frames: 0, firstS: timeS, lastS: timeS, digits: 0 };
    if (message || ofBus.size < MAX_COUNTED_IDS) ofBus.set(id, stream);
    return stream;
  }

  private messageOf(
    { bus, id }: Pick<Stream, "bus" | "id">,
    databases: readonly Database[],
  ): Message | undefined {
    const messages = databases
      .filter((database) => (database.bus ?? bus) === bus)
      .flatMap((database) => database.messages.filter((message) => message.id === id));
    return messages.find((message) => this.wanted.includes(message)) ?? messages.at(0);
  }
}
