// Makes recordings in each format, and replays them from memory.
import serialization from "@foxglove/rosmsg2-serialization";
import rosmsg from "@foxglove/rosmsg";
import { McapWriter, TempBuffer } from "@mcap/core";
import { benchFor } from "../../../src/lib/evaluate/bench.js";
import { fileOf } from "../../../src/lib/logs/formats/log-file.js";
import { replayLog } from "../../../src/lib/logs/log-set.js";
import { parseOptions } from "../../../src/lib/logs/mapping/mapping.js";
import { NOISELESS } from "../../../src/lib/sim/sensors/settings.js";
import { times } from "../replay.js";

const SILENT = { name: "test", create: () => ({ allLanes: true, step: () => "NoAction" }) };

/** The first of the files is the log. Each is text or bytes. */
export async function replayFiles(files, options = "", more = {}) {
  const bytesOf = (content) => (typeof content === "string" ? Buffer.from(content) : content);
  const { open = (name) => fileOf(name, bytesOf(files[name])), ...rest } = more;
  const frames = [];
  const result = await replayLog(
    Object.keys(files).slice(0, 1),
    open,
    benchFor(SILENT, { sensors: NOISELESS }),
    {
      mapping: typeof options === "string" ? parseOptions(options) : options,
      watch: (frame) => frames.push(frame),
      ...rest,
    },
  );
  return { ...result, frames, reports: frames.flatMap((frame) => frame.reports) };
}

/** What the arbiter was given, cycle by cycle, to six decimals. */
export const inputsOf = ({ frames }) =>
  JSON.parse(
    JSON.stringify(
      frames.map(({ reports, ego }) => ({ reports, speed: ego?.speedMps, yaw: ego?.yawRateRadps })),
      (_, value) => (typeof value === "number" ? Math.round(value * 1e6) / 1e6 : value),
    ),
  );

export const DBC = `VERSION ""

BO_ 256 CAR: 2 Node
 SG_ SPEED : 0|16@1+ (0.01,0) [0|655] "km/h" Node

BO_ 512 LEAD_1: 5 Node
 SG_ RANGE : 7|16@0+ (0.01,0) [0|655] "m" Node
 SG_ REL_SPEED : 23|16@0- (0.01,0) [-327|327] "m/s" Node
 SG_ VALID : 32|1@1+ (1,0) [0|1] "" Node

BO_ 513 LEAD_2: 5 Node
 SG_ RANGE : 7|16@0+ (0.01,0) [0|655] "m" Node
 SG_ REL_SPEED : 23|16@0- (0.01,0) [-327|327] "m/s" Node
 SG_ VALID : 32|1@1+ (1,0) [0|1] "" Node

VAL_ 512 VALID 0 "Empty" 1 "Tracked" ;
`;

export const CAN_OPTIONS =
  "--dbc car.dbc --column range_m=LEAD_*.RANGE --column range_rate_mps=LEAD_*.REL_SPEED --empty-if LEAD_*.VALID=0 --column ego_speed_mps=CAR.SPEED:km/h";

const word = (value) => (Math.round(100 * value) & 0xffff).toString(16).padStart(4, "0");

/** At 72 km/h, closing at 15 m/s from 90 m, with the second slot empty. Each frame is [time, id, hex]. */
export const approachFrames = (cycles = 100) =>
  times(cycles, (i) => [
    [i / 20, "100", "201c"],
    [i / 20 + 0.001, "200", `${word(90 - 0.75 * i)}${word(-15)}01`],
    [i / 20 + 0.002, "201", "ffff000000"],
  ]).flat();

/** The same approach, as the arbiter should get it. */
export const approachCsv = (cycles = 100) =>
  `time_s,object_id,range_m,range_rate_mps,ego_speed_mps\n${times(cycles, (i) => `${i / 20},1,${90 - 0.75 * i},-15,20\n`).join("")}`;

export const candump = (frames, bus = "can0") =>
  frames
    .map(([timeS, id, hex]) => `(${(1.7e9 + timeS).toFixed(6)}) ${bus} ${id}#${hex}\n`)
    .join("");

export const asc = (lines, base = "hex  timestamps absolute") =>
  [
    "date Mon Jan 4 10:00:00.000 am 2027",
    `base ${base}`,
    "internal events logged",
    "// version 13.0.0",
    "Begin Triggerblock Mon Jan 4 10:00:00.000 am 2027",
    "   0.000000 Start of measurement",
    ...lines,
    "End TriggerBlock\r\n",
  ].join("\r\n");

export const ascLine = ([timeS, id, hex]) =>
  `   ${timeS.toFixed(6)} 1  ${id}  Rx   d ${hex.length / 2} ${hex.match(/../g).join(" ")}`;

const section = (name, fields) => `\n${"=".repeat(80)}\nMSG: ${name}\n${fields}`;
const XYZ = "float64 x\nfloat64 y\nfloat64 z";

export const TYPES = {
  "radar_msgs/msg/RadarTracks":
    "radar_msgs/RadarTrack[] tracks" +
    section(
      "radar_msgs/RadarTrack",
      "uint16 STATIC=1\nunique_identifier_msgs/UUID uuid\ngeometry_msgs/Point position\ngeometry_msgs/Vector3 velocity\nbool valid",
    ) +
    section("unique_identifier_msgs/UUID", "uint8[16] uuid") +
    section("geometry_msgs/Point", XYZ) +
    section("geometry_msgs/Vector3", XYZ),
  "demo/msg/Wheels": "float32[] speeds",
};

export const track = (id, x, vx, y = 0) => ({
  uuid: { uuid: new Uint8Array(16).fill(id) },
  position: { x, y, z: 0 },
  velocity: { x: vx, y: 0, z: 0 },
  valid: true,
});

/** Each message is [time, topic, type, value]. */
export const approachMessages = (cycles = 100) =>
  times(cycles, (i) => [
    [i / 20, "/wheels", "demo/msg/Wheels", { speeds: [0, 20] }],
    [
      i / 20,
      "/radar/tracks",
      "radar_msgs/msg/RadarTracks",
      { tracks: [track(1, 90 - 0.75 * i, -15)] },
    ],
  ]).flat();

export const BAG_OPTIONS =
  "--column range_m=/radar/tracks.tracks[*].position.x --column range_rate_mps=/radar/tracks.tracks[*].velocity.x --column ego_speed_mps=/wheels.speeds[1] --column lateral_m=";

export async function bag(messages, { encoding = "ros2msg", types = TYPES, ...options } = {}) {
  const buffer = new TempBuffer();
  const writer = new McapWriter({ writable: buffer, chunkSize: 2000, ...options });
  const channels = new Map();
  await writer.start({ profile: "ros2", library: "test" });
  for (const [timeS, topic, name, value] of messages) {
    if (!channels.has(topic)) {
      const schemaId = await writer.registerSchema({
        name,
        encoding,
        data: Buffer.from(types[name]),
      });
      const channel = { topic, schemaId, messageEncoding: "cdr", metadata: new Map() };
      channels.set(topic, await writer.registerChannel(channel));
    }
    const data =
      value instanceof Uint8Array
        ? value
        : new serialization.MessageWriter(rosmsg.parse(types[name], { ros2: true })).writeMessage(
            value,
          );
    const logTime = 1_700_000_000_000_000_000n + BigInt(Math.round(timeS * 1e9));
    await writer.addMessage({
      channelId: channels.get(topic),
      sequence: 0,
      logTime,
      publishTime: 0n,
      data,
    });
  }
  await writer.end();
  return buffer.get();
}
