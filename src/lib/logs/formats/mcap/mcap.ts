// Turns the ROS 2 messages of an MCAP file into records, whose columns are called /topic.field.field.
import type { Cell } from "../../../files/cells.js";
import { messageOf } from "../../../input-error.js";
import {
  kindsFor,
  columnNamesOf,
  describeMissing,
  missingAmong,
  refusalListing,
  type MessageKind,
} from "../contents.js";
import type { Reading } from "../formats.js";
import { cutWarning } from "../log-file.js";
import { cellAt, nameOfPath, withChosenElements, type Path } from "../nested.js";
import { BrokenOff, openBag, secondsOf, withTiesInOrder, type BagChannel } from "./bag.js";
import { rosTypeOf, type RosType } from "./ros-type.js";

interface Topic extends MessageKind {
  id: number;
  signals: { name: string; path: Path }[];
  type?: RosType;
}

function topicOf(channel: BagChannel, references: readonly string[]): Topic {
  const { id, topic: name, rateHz, schema } = channel;
  const note = schema?.name ?? "no type";
  try {
    const type = rosTypeOf(channel);
    const own = references.flatMap((one) =>
      one.startsWith(`${name}.`) ? one.slice(name.length + 1) : [],
    );
    const signals = withChosenElements(type.paths, own).map((path) => ({
      name: nameOfPath(path),
      path,
    }));
    return { id, name, note, rateHz, signals, type };
  } catch (error) {
    const [why] = messageOf(error).split("\n", 1);
    return { id, name, note: `${note}, not read since ${why}`, rateHz, signals: [] };
  }
}

export async function readMcap({ file, reader }: Reading): Promise<void> {
  const { layout, mapping } = reader;
  const bag = await openBag(file);
  const all = bag.channels.map((channel) => topicOf(channel, layout.required));
  const topics = kindsFor(all, layout);
  // A topic has a channel for each of its publishers.
  const names = ["time_s", ...new Set(topics.flatMap(columnNamesOf))];
  if (missingAmong(names, layout).length > 0) {
    throw refusalListing(
      `${file.name}: ${describeMissing(all.flatMap(columnNamesOf), layout)}`,
      all,
      mapping,
    );
  }
  const place = { line: 0 };
  const { read, used } = reader.startFile({ file: file.name, kind: "mcap", place }, names);
  const readers = new Map(
    topics.map((topic) => {
      const columns = columnNamesOf(topic)
        .map((name, i) => ({ index: names.indexOf(name), path: topic.signals[i].path }))
        .filter(({ index }) => used.includes(index));
      return [topic.id, { topic, columns }];
    }),
  );
  // The car's topics come first, since a lead's speed needs the car's. Then the sensors come as mapped.
  const sensors = layout.objects
    .filter(({ isMapped }) => isMapped)
    .flatMap(({ needed }) => needed[0]);
  const order = kindsFor(topics, { required: sensors }).map(({ id }) => id);
  const rankOf = (channelId: number): number => order.indexOf(channelId);
  try {
    const messages = bag.messagesOn(topics.map(({ name }) => name));
    for await (const { channelId, logTime, data } of withTiesInOrder(messages, rankOf)) {
      const { topic, columns = [] } = readers.get(channelId) ?? {};
      const row: Cell[] = [secondsOf(logTime)];
      place.line++;
      try {
        if (!topic?.type) throw new Error("its channel has another type");
        const message = topic.type.decode(data);
        for (const { index, path } of columns) row[index] = cellAt(message, path);
      } catch (error) {
        reader.noteDamaged(`it cannot be decoded (${messageOf(error)})`);
        continue;
      }
      read(row);
    }
  } catch (error) {
    if (!(error instanceof BrokenOff)) throw error;
    const damage = error.message && ` by damage (${error.message})`;
    if (place.line === 0) throw reader.error(`the file is cut off${damage}`, 1);
    reader.doubt("cut", cutWarning(`after message ${place.line}${damage}`));
  }
}
