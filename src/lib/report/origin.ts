// What it takes to get a result again, which every report names in every format.
import type { Block } from "./document.js";
import { count } from "./format.js";
import type { Heading } from "./heading.js";

export type Fact = [name: string, value: string];

const pairsIn = (values: object = {}): string =>
  Object.entries(values)
    .map((pair) => pair.join("="))
    .join(", ");

const changed = (usual: string, changes?: object): string =>
  [usual, pairsIn(changes)].filter(Boolean).join(", but for ");

export const versionFact = ({ version, codeVersion }: Heading): Fact => [
  "Version",
  `guardian ${version}, code ${codeVersion}`,
];

/** @param whose Tells one of two arbiters from the other. */
export function arbiterFacts(heading: Heading, whose = ""): Fact[] {
  const { arbiter, arbiterFiles = [], parameters = {}, settings } = heading;
  const hashes = arbiterFiles.map(
    ({ file, sha256 }) => `${file === arbiter ? "" : `${file} has `}SHA-256 ${sha256}`,
  );
  // The version fixes guardian's own defaults, which are many.
  const values =
    arbiter === "guardian"
      ? changed("the defaults", settings.arbiter)
      : pairsIn(parameters) || "none";
  return [
    [`Arbiter${whose}`, [arbiter, ...hashes].join(", ")],
    [`Parameters${whose}`, values],
  ];
}

export function conditionFacts({ sensors, settings }: Heading, whose = ""): Fact[] {
  return [
    [`Sensors${whose}`, changed(sensors, settings.sensors)],
    [`Car${whose}`, changed("the default", settings.car)],
    ...(settings.faults ? [[`Faults${whose}`, settings.faults.join(", ")] as Fact] : []),
  ];
}

export interface Seeds {
  seed: number | null;
  trials?: number;
}

export const seedsFact = ({ seed, trials }: Seeds): Fact => [
  "Seeds",
  seed === null ? "none" : trials ? `${count(trials)} each, from ${seed}` : String(seed),
];

export const originOf = (result: Heading & Seeds): Fact[] => [
  versionFact(result),
  ...arbiterFacts(result),
  ...conditionFacts(result),
  seedsFact(result),
];

export const describeFacts = (facts: readonly Fact[]): string =>
  facts.map(([name, value]) => `${name}: ${value}.`).join(" ");

export const originBlock = (result: Heading & Seeds): Block => ({
  lines: [describeFacts(originOf(result))],
});
