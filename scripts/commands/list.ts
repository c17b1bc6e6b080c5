import type { Command } from "commander";
import { BUILT_IN } from "../../src/lib/arbiters/built-in.js";
import type { SettingTable } from "../../src/lib/guardian/setting-table.js";
import { GUARDIAN_SETTINGS } from "../../src/lib/guardian/settings.js";
import { PROTOCOLS, SUITE_NAMES } from "../../src/lib/protocols/catalogue.js";
import { describeFault, FAULT_NAMES, parseFault } from "../../src/lib/sim/faults/fault.js";
import { CAR_SETTINGS } from "../../src/lib/sim/road/car.js";
import { FAULT_ENCOUNTERS } from "../../src/lib/sim/scenarios/fault-families.js";
import { FAMILIES } from "../../src/lib/sim/scenarios/families.js";
import { INPUT_FAMILIES } from "../../src/lib/sim/scenarios/input-families.js";
import { PEOPLE_FAMILIES } from "../../src/lib/sim/scenarios/people-families.js";
import { STREET_FAMILIES } from "../../src/lib/sim/scenarios/street-families.js";
import { actorsOf } from "../../src/lib/sim/scenarios/scenario.js";
import { SCENARIOS } from "../../src/lib/sim/scenarios/acceptance.js";
import { PRESETS, SENSOR_SETTINGS } from "../../src/lib/sim/sensors/settings.js";
import { withFormats } from "../options.js";
import { printDocument, printJson } from "../../src/host/terminal/print.js";

const ACTORS_SHOWN = 3;

const SETTINGS: Record<string, SettingTable> = {
  arbiter: GUARDIAN_SETTINGS,
  sensors: SENSOR_SETTINGS,
  car: CAR_SETTINGS,
};

export function list(program: Command): void {
  const command = program
    .command("list")
    .description("the arbiters, protocols, scenarios, faults and settings there are");
  withFormats(command).action(run);
}

function run({ format }: { format: string }): void {
  const arbiters = BUILT_IN.map(({ name }) => name);
  const protocols = PROTOCOLS.map(({ name }) => name);
  const [scenarios, families] = [
    SCENARIOS,
    [...FAMILIES, ...INPUT_FAMILIES, ...STREET_FAMILIES, ...PEOPLE_FAMILIES],
  ].map((all) => all.map((one) => ({ name: one.name, actors: actorsOf(one), title: one.title })));
  const faults = FAULT_NAMES.map((name) => ({ name, does: describeFault(parseFault(name)) }));
  const lists = { arbiters, protocols, suites: SUITE_NAMES, scenarios, families, faults };
  if (format === "json") return printJson({ ...lists, settings: SETTINGS, presets: PRESETS });
  const road: Record<string, number | undefined> = PRESETS.road;
  const settings = Object.entries(SETTINGS).flatMap(([part, table]) =>
    Object.entries(table).map(([name, s]) => [
      part,
      name,
      `${s.default} ${s.unit}`,
      part === "sensors" ? String(road[name] ?? "") : "",
      `${s.min} to ${s.max}`,
      s.reason,
    ]),
  );
  printDocument([
    {
      lines: [
        `Arbiters: ${arbiters.join(", ")}`,
        `Protocols: ${protocols.join(", ")}`,
        `Suites: ${SUITE_NAMES.join(", ")}`,
      ],
    },
    {
      table: [
        ["Scenario", "Actors", "What happens"],
        ...[...scenarios, ...families].map(({ name, actors, title }) => [
          name,
          actors.length > ACTORS_SHOWN ? `car, ${actors.length - 1} objects` : actors.join(", "),
          title,
        ]),
      ],
    },
    {
      lines: [
        `The faults suite's are named like faults/radar-late/stopped, and end in ${Object.keys(FAULT_ENCOUNTERS).join(", ")}.`,
      ],
    },
    { table: [["Fault", "What it does"], ...faults.map(({ name, does }) => [name, does])] },
    { table: [["Part", "Setting", "Default", "Road", "Range", "Reason"], ...settings] },
  ]);
}
