// The messages of an MCAP file, not yet decoded.
import { McapIndexedReader, McapStreamReader, type McapTypes } from "@mcap/core";
import { messageOf, UnreadableFile } from "../../../input-error.js";
import { CutShort, isGzipped, requireSmallChunk, type LogFile } from "../log-file.js";
import { unpackersFor } from "./unpack.js";

const MAX_TIED = 100;

export interface BagChannel extends McapTypes.Channel {
  schema: McapTypes.Schema | undefined;
  rateHz: number;
}

export interface Bag {
  channels: BagChannel[];
  /** It throws `BrokenOff` where the file can be read no further. */
  messagesOn(topics: string[]): AsyncIterable<McapTypes.Message>;
}

/** With a message if the file is damaged, and with none if it just ends. */
export class BrokenOff extends Error {}

export const secondsOf = (nanoseconds: bigint): number =>
  Number(nanoseconds / 1_000_000_000n) + Number(nanoseconds % 1_000_000_000n) / 1e9;

/** By its index, which gives the messages in time order. A file that was cut off has none, and is read through. */
export async function openBag(file: LogFile): Promise<Bag> {
  const slices = await file.slices();
  const readable: McapTypes.IReadable = {
    size: () => Promise.resolve(BigInt(slices.byteLength)),
    async read(start, bytes) {
      requireSmallChunk(file.name, "a chunk", bytes);
      return new Uint8Array(await slices.slice(Number(start), Number(start + bytes)));
    },
  };
  const decompressHandlers = unpackersFor(file.name);
  const index = isGzipped(file.name)
    ? undefined
    : await McapIndexedReader.Initialize({ readable, decompressHandlers }).catch(() => undefined);
  if (!index?.statistics || !isWhole(index)) return scannedBag(file);
  const { channelMessageCounts, messageStartTime, messageEndTime } = index.statistics;
  return {
    channels: [...index.channelsById.values()].map((channel) => ({
      ...channel,
      schema: index.schemasById.get(channel.schemaId),
      rateHz:
        (Number(channelMessageCounts.get(channel.id) ?? 0) - 1) /
        secondsOf(messageEndTime - messageStartTime),
    })),
    messagesOn: (topics) => untilBroken(index.readMessages({ topics })),
  };
}

/** A writer may leave out any part of the index. */
const isWhole = ({ chunkIndexes, channelsById, schemasById }: McapIndexedReader): boolean =>
  chunkIndexes.some(({ messageIndexLength }) => messageIndexLength > 0n) &&
  channelsById.size > 0 &&
  schemasById.size > 0;

async function scannedBag(file: LogFile): Promise<Bag> {
  const schemas = new Map<number, McapTypes.Schema>();
  const channels = new Map<number, McapTypes.Channel>();
  const seen = new Map<number, { first: bigint; last: bigint; count: number }>();
  try {
    for await (const record of untilBroken(recordsIn(file))) {
      if (record.type === "Schema") schemas.set(record.id, record);
      if (record.type === "Channel") channels.set(record.id, record);
      if (record.type !== "Message") continue;
      const { first = record.logTime, count = 0 } = seen.get(record.channelId) ?? {};
      seen.set(record.channelId, { first, last: record.logTime, count: count + 1 });
    }
  } catch (error) {
    if (!(error instanceof BrokenOff)) throw error;
    const how = error.message ? `damaged (${error.message})` : "cut off";
    if (seen.size === 0)
      throw new UnreadableFile(`${file.name} is ${how} before its first whole message`);
  }
  return {
    channels: [...channels.values()].map((channel) => {
      const { first = 0n, last = 0n, count = 0 } = seen.get(channel.id) ?? {};
      const rateHz = (count - 1) / secondsOf(last - first);
      return { ...channel, schema: schemas.get(channel.schemaId), rateHz };
    }),
    async *messagesOn(topics) {
      for await (const record of untilBroken(recordsIn(file))) {
        if (record.type !== "Message") continue;
        if (topics.includes(channels.get(record.channelId)?.topic ?? "")) yield record;
      }
    },
  };
}

async function* recordsIn(file: LogFile): AsyncGenerator<McapTypes.TypedMcapRecord> {
  const reader = new McapStreamReader({ decompressHandlers: unpackersFor(file.name) });
  for await (const bytes of file.stream()) {
    reader.append(bytes);
    for (let record; (record = reader.nextRecord());) yield record;
    requireSmallChunk(file.name, "a chunk", reader.bytesRemaining());
  }
  if (!reader.done()) throw new BrokenOff();
}

/** An index does not keep the order of messages with one log time, so they are given one of their own. */
export async function* withTiesInOrder(
  messages: AsyncIterable<McapTypes.Message>,
  rankOf: (channelId: number) => number,
): AsyncGenerator<McapTypes.Message> {
  const tied: McapTypes.Message[] = [];
  const release = (): McapTypes.Message[] =>
    tied.splice(0).sort((a, b) => rankOf(a.channelId) - rankOf(b.channelId));
  try {
    for await (const message of messages) {
      if (message.logTime !== tied[0]?.logTime || tied.length === MAX_TIED) yield* release();
      tied.push(message);
    }
  } catch (error) {
    yield* release();
    throw error;
  }
  yield* release();
}

async function* untilBroken<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    if (error instanceof CutShort) throw new BrokenOff();
    throw error instanceof UnreadableFile ? error : new BrokenOff(messageOf(error));
  }
}
