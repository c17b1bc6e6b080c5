import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";
import { EACH, type Path } from "../nested.js";
import type { BagChannel } from "./bag.js";

/** No real message comes near these. A type that contains itself would have no end. */
const MAX_FIELDS = 10_000;
const MAX_DEPTH = 16;
/** CDR pads a message to a multiple of four bytes. */
const MAX_PADDING_BYTES = 3;
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

type Definitions = ReturnType<typeof rosmsg.parse>;

export interface RosType {
  /** To each number, word and flag in a message. */
  paths: Path[];
  /** Throws if the bytes are not of this type. */
  decode(bytes: Uint8Array): unknown;
}

/** Throws why a channel cannot be decoded, if it cannot. */
export function rosTypeOf({ messageEncoding, schema }: BagChannel): RosType {
  if (messageEncoding !== "cdr") throw new Error(`it is in ${messageEncoding}, not ROS 2's cdr`);
  if (!schema?.data.length) throw new Error("the bag lacks its definition");
  if (schema.encoding !== "ros2msg")
    throw new Error(`it is defined in ${schema.encoding}, not ros2msg`);
  const definitions = rosmsg.parse(new TextDecoder().decode(schema.data), { ros2: true });
  const reader = new serialization.MessageReader(definitions);
  return {
    paths: pathsIn(definitions),
    decode(bytes) {
      if (ZSTD_MAGIC.every((byte, at) => bytes[at] === byte)) {
        throw new Error("the bag compresses each message; convert it with rosbags-convert");
      }
      const message = reader.readMessage(bytes);
      if (bytes.length - reader.lastReadByteLength() > MAX_PADDING_BYTES) {
        throw new Error("it is longer than its definition");
      }
      return message;
    },
  };
}

function pathsIn(definitions: Definitions): Path[] {
  const paths: Path[] = [];
  let fields = 0;
  function visit(type: Definitions[0] | undefined, above: Path): void {
    for (const field of type?.definitions ?? []) {
      if (++fields > MAX_FIELDS || above.length > MAX_DEPTH)
        throw new Error("its definition is too large");
      if (field.isConstant) continue;
      // A UUID is one name, and not sixteen numbers.
      const isUuid = field.type === "uint8" && field.arrayLength === 16;
      const path: Path =
        field.isArray && !isUuid ? [...above, field.name, EACH] : [...above, field.name];
      if (field.isComplex)
        visit(
          definitions.find(({ name }) => name === field.type),
          path,
        );
      else if (["time", "duration"].includes(field.type))
        paths.push([...path, "sec"], [...path, "nanosec"]);
      else paths.push(path);
    }
  }
  visit(definitions[0], []);
  return paths;
}
