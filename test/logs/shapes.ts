import { csv, times } from "./replay.js";

// One approach, at 20 m/s towards a stopped car from 120 m, in the shapes that recordings have.

export const CLEAN_HEADER = "time_s,range_m,range_rate_mps,ego_speed_mps";

/** `line` gets a cycle's time and range, and returns its lines. */
export const approach = (header, line) =>
  csv(header, times(119, (i) => line(i / 20, 120 - i, i)).flat());

export const CLEAN = approach(CLEAN_HEADER, (t, r) => `${t},${r},-20,20`);

const iso = (t) => new Date(Date.UTC(2024, 2, 5, 23, 59, 57) + Math.round(t * 1000)).toISOString();
const polar = (r, toUnit) => `${Math.hypot(r, 0.3)},${Math.atan2(0.3, r) * toUnit}`;

/** Shapes that need no option. */
export const READABLE = {
  "a row of units": CLEAN.replace("\n", "\ns,m,m/s,m/s\n"),
  "units in brackets, after an empty row": CLEAN.replace("\n", "\n,,,\n[sec],(M),[m/s],\n"),
  "ISO 8601 times over midnight": approach(CLEAN_HEADER, (t, r) => `${iso(t)},${r},-20,20`),
  "times with a space and a zone": approach(
    CLEAN_HEADER,
    (t, r) => `${iso(t).replace("T", " ").replace("Z", "+01:00")},${r},-20,20`,
  ),
  "blank ranges beside a rate": approach(CLEAN_HEADER, (t, r) => `${t},${r > 90 ? "" : r},-20,20`),
};

/** Shapes that are refused with a proposal, what it must mention, and what no name can tell. */
export const UNMAPPED = {
  "blank gaps beside the lead's speed": [
    approach(
      "time_s,gap,lead_speed,own_speed",
      (t, r) => `${t},${r < 100 && r > 90 ? "" : r},0,20`,
    ),
    "lead_speed_mps=lead_speed",
  ],
  "no header": [approach([], (t, r) => `${t},${r},-20,20`), "'time_s=#1'"],
  "two columns of one name": [
    approach("Time,gap,rate,speed,Time", (t, r) => `${t},${r},-20,20,${4711 + t}`),
    "'time_s=#1'",
  ],
  "a range and no rate": [
    approach("time_s,range_m,ego_speed_mps", (t, r) => `${t},${r},20`),
    "--derive-rate",
  ],
  "a range and an angle": [
    approach(
      "time_s,distance,azimuth_deg,range_rate_mps,ego_speed_mps",
      (t, r) => `${t},${polar(r, 180 / Math.PI)},-20,20`,
    ),
    "angle_rad=azimuth_deg:deg",
  ],
  "two objects a record": [
    approach(
      "time_s,ego_speed_mps,obj1_range,obj1_rate,obj1_lat,obj2_range,obj2_rate,obj2_lat",
      (t, r) => `${t},20,30,0,3.5,${r},-20,0`,
    ),
    "'range_m=obj*_range'",
  ],
  "numbered slots, some of them zeros": [
    approach("t,Speed,Range_1,Range_2,RangeRate_1,RangeRate_2", (t, r) => `${t},20,0,${r},0,-20`),
    "'range_m=Range_*'",
    "--empty-if 'Range_*=0'",
  ],
  "units in the names": [
    approach(
      `Stamp [ms],Gap (ft),Rel. speed (km/h),Driver's speed (mph),Own speed (km/h)`,
      (t, r, i) => `${i * 50},${r / 0.3048},-72,3,72`,
    ),
    "'range_m=Gap (ft):ft'",
  ],
  "objects named by their places": [
    approach(
      "time_s,ego_speed_mps,left_range,left_rate,left_lat,front_range,front_rate,front_lat",
      (t, r) => `${t},20,30,0,3.5,${r},-20,0`,
    ),
    "range_m=front_range,left_range",
  ],
  "title lines padded by a spreadsheet": [
    approach(
      "Date,4,7,2019,\nVehicle_order,A,B,C,\nACC,1,,,\nTime,Speed1,Speed2,IVS1,Driver2",
      (t, r) => `${t},0,20,${r},ACC`,
    ),
    "range_m=IVS1",
  ],
  "a platoon under title lines": [
    approach(
      "Date,27,10,2020\nVehicles,3\nTime,Speed1,Lat1,Speed2,Lat2,Speed3,Lat3,IVS1,IVS2",
      (t, r) => `${t},0,0.8,20,0.8,20,0.8,${r},30`,
    ),
    "lead_speed_mps=Speed1 --column ego_speed_mps=Speed2",
  ],
  "a radar's slots, in nanoseconds": [
    approach(
      "time_ns,trackID,track_lat_rate_m_per_s,track_status,track_angle_rad,track_range_m,track_range_rate_m_per_s,speed",
      (t, r, i) => [`${i * 5e7},1,0,0,0,0,81.91,20`, `${i * 5e7},2,0,3,0,${r},-20,20`],
    ),
    "time_s=time_ns:ns",
    "--empty-if track_status=0",
  ],
  "an odometer before the gap": [
    approach(
      "Time,Distance travelled,Odometer dist,Gap,Rate,Speed",
      (t, r) => `${t},${20 * t},${20 * t},${r},-20,20`,
    ),
    "range_m=Gap",
  ],
};

/** Shapes whose names do not tell, with the options that read them. */
export const UNNAMED = {
  "no header, a line count, milliseconds and decimal commas": [
    approach("Logger 7", (t, r, i) => `${i};20,0;${i * 50};-20;${r}`),
    "time_s=#3:ms\nrange_m=#5\nrange_rate_mps=#4\nego_speed_mps=#2",
  ],
  "no header, and a closing speed": [
    approach([], (t, r) => `${t},${r},20,20`),
    "time_s=#1\nrange_m=#2\nclosing_speed_mps=#3\nego_speed_mps=#4",
  ],
  "names in another language": [
    approach("Zeit;Abstand;Differenz;Tacho", (t, r) => `${t};${r};-20;20`),
    "time_s=Zeit\nrange_m=Abstand\nrange_rate_mps=Differenz\nego_speed_mps=Tacho",
  ],
};

/** A sound lead far ahead, which must not stand in for what `line` adds. */
const besideLead = (line) =>
  approach("time_s,range_m,range_rate_mps,confidence", (t, r, i) =>
    [`${t},${190 + (i % 2) / 10},0,1`, line(t, r, i)].filter(Boolean),
  );
const everyNth = (n) => approach(CLEAN_HEADER, (t, r, i) => (i % n ? [] : `${t},${r},-20,20`));
const withColumn = (name, value) =>
  approach(`${CLEAN_HEADER},${name}`, (t, r, i) => `${t},${r},-20,20,${value(i)}`);

/** Shapes that are read but mislead, with their warning. */
export const DOUBTFUL = {
  "1 Hz": [everyNth(20), /sampled every 1 s .* --simulate-sensors/],
  "2.5 Hz": [everyNth(8), /2.5 Hz.* --simulate-sensors/],
  "a record every 2.5 s": [everyNth(50), /over 2 s apart/],
  "reports at 1 Hz among faster records": [
    approach(CLEAN_HEADER, (t, r, i) => `${t},${i % 20 ? "," : `${r},-20`},20`),
    /too sparse/,
  ],
  "1 Hz after a good minute": [
    csv(
      CLEAN_HEADER,
      times(1200, (i) => `${i / 20 - 60},${150 + (i % 2)},0,20`),
      everyNth(20).split("\n").slice(1),
    ),
    /a threat at 4.00 s/,
  ],
  "1 Hz beside a sound lead": [
    besideLead((t, r, i) => i % 20 === 0 && `${t},${r},-20,1`),
    /for 5.0 s, .*too sparse/,
  ],
  "2 Hz among ghosts": [
    besideLead((t, r, i) => (i % 10 === 0 && `${t},${r},-20,1`) || (i % 17 === 0 && `${t},9,-4,1`)),
    /for 5.5 s, .*too sparse/,
  ],
  "a faint threat now and then": [
    besideLead((t, r, i) => [0, 3, 11].includes(i % 19) && `${t},${r},-20,0.1`),
    /a threat at .* too faint/,
  ],
  "a faint object that is no threat": [
    besideLead((t) => `${t},60,0,0.1`),
    /for 6.0 s: .* too faint/,
  ],
  "two sensors in turn, each held for 1 s": [
    approach(
      "time_s,sensor,range_m,range_rate_mps",
      (t, r, i) => `${t},${i % 2 ? "camera" : "radar"},${r + (i % 20)},-20`,
    ),
    /repeat between measurements/,
  ],
  "whole seconds": [
    approach(CLEAN_HEADER, (t, r) => `${Math.floor(t)},${r},-20,20`),
    /--column 'time_s=#record:0.05'/,
  ],
  "milliseconds for seconds": [
    approach(CLEAN_HEADER, (t, r, i) => `${i * 50},${r},-20,20`),
    /--column time_s=time_s:ms/,
  ],
  "minutes for seconds": [
    approach(CLEAN_HEADER, (t, r) => `${t / 60},${r},-20,20`),
    /units of time/,
  ],
  "a faint lead": [withColumn("confidence", () => 0.01), /under 0.3.* --column confidence=$/],
  "ages in milliseconds": [withColumn("age_s", () => 100), /--column age_s=age_s:ms/],
  "offsets in centimetres": [withColumn("lateral_m", () => 30), /lateral_m=COLUMN:cm/],
  "an angle that is not read": [
    withColumn("Azimuth (deg)", () => 0),
    /'angle_rad=Azimuth \(deg\):deg'/,
  ],
  "a run for each record": [withColumn("run", (i) => i), /or its runs are just that short/],
  "an unknown status": [withColumn("radar_status", () => "fine"), /"fine" on line 2/],
  "a closing speed and ever new ids": [
    approach(`${CLEAN_HEADER},object_id`, (t, r, i) => `${t},${r},20,20,${i}`),
    /disagree in sign/,
  ],
  "zeros for no lead": [
    approach(CLEAN_HEADER, (t, r) => `${t},${r > 90 ? 0 : r},-20,20`),
    /--empty-if range_m=0/,
  ],
  "a radar that goes blind": [
    approach(`${CLEAN_HEADER},radar_status`, (t, r) =>
      r > 90 ? `${t},${r},-20,20,ok` : `${t},,,20,blind`,
    ),
    /sensors were blind/,
  ],
  "a 2.5 Hz sensor logged at 20 Hz": [
    approach(CLEAN_HEADER, (t, r, i) => `${t},${r + (i % 8)},-20,20`),
    /repeat between measurements/,
  ],
  "a pause during the approach": [
    approach(CLEAN_HEADER, (t, r) => (r > 70 || r < 5 ? `${t},${r},-20,20` : [])),
    /pauses for over 2 s at 2.45 s/,
  ],
  "a second object that is not read": [
    approach(
      `${CLEAN_HEADER},range2_m,range_rate2_mps`,
      (t, r, i) => `${t},${150 + (i % 2)},0,20,${r},-20`,
    ),
    /--column range_m=range_m,range2_m --column range_rate_mps=range_rate_mps,range_rate2_mps,/,
  ],
  "a stuck range": [approach(CLEAN_HEADER, (t) => `${t},255,0,20`), /never changes/],
  "no report": [approach(CLEAN_HEADER, (t) => `${t},,,20`), /has no report/],
};
