import { familiesNamed, roadFamilies, type Family } from "../sim/scenarios/families.js";
import { PEOPLE_FAMILIES } from "../sim/scenarios/people-families.js";
import { STREET_FAMILIES } from "../sim/scenarios/street-families.js";
import { mannerRows } from "./manner-rows.js";
import { alerted, warned, warnedThenBraked } from "./verdicts/expectations.js";
import { atLeast, atMost, checkOf, checksOf, type Row } from "./verdicts/suite.js";

const warningRow = (family: Family): Row => ({
  id: `${family.name}/warning`,
  kind: "guard",
  title: `${family.heading}: runs with 0.8 s of Warn before Brake`,
  origin: "Ours. A Brake alone avoids the contact, and leaves the driver no say.",
  target: atLeast(0.95),
  checks: [checkOf(family, warnedThenBraked)],
});

const quietRow = (family: Family, allowedShare = 0.02): Row => ({
  id: `${family.name}/alerts`,
  kind: "guard",
  title: `${family.heading}: runs with any alert`,
  origin: "Ours. A driver who is warned of every neighbour stops listening.",
  target: atMost(allowedShare),
  checks: [{ ...checkOf(family, alerted), wantsQuiet: true }],
});

const namesOf = (...names: string[]): string[] => roadFamilies(...names).map(({ name }) => name);

const BLIND = namesOf("radar-blind", "camera-blind");
const STEADY = [
  ...namesOf("overlap", "cut-out", "bend-own-lane", "wide-lead", "crowded"),
  ...BLIND,
];

/** Beside each family's own expectation: how some are warned of, and braked for. */
export const ROAD_GUARD_ROWS: readonly Row[] = [
  ...roadFamilies("overlap", "cut-out", "bend-own-lane", "wide-lead", "crowded").map(warningRow),
  ...roadFamilies("passing-close", "next-lane-brakes", "bend-next-lane", "narrow-neighbour").map(
    (family) => quietRow(family),
  ),
  {
    id: "road/blind-warning",
    kind: "guard",
    title: "One channel blind: runs with a Warn before Brake",
    origin: "Ours. The channel that is left has to give both alerts.",
    target: atLeast(0.95),
    checks: checksOf(BLIND, warned),
  },
  ...Object.values(mannerRows("road/", "Stopped and slow leads", STEADY)),
];

export const STREET_GUARD_ROWS: readonly Row[] = familiesNamed(
  STREET_FAMILIES,
  "weave-queue",
  "roadside",
).map((family) => quietRow(family, 0.05));

const PEOPLE_IN_THE_WAY = PEOPLE_FAMILIES.filter(({ expect }) => expect === "no-contact").map(
  ({ name }) => name,
);

export const PEOPLE_GUARD_ROWS: readonly Row[] = [
  ...familiesNamed(PEOPLE_FAMILIES, "in-the-lane", "rides-ahead").map(warningRow),
  ...familiesNamed(PEOPLE_FAMILIES, "on-the-pavement", "overtaken").map((family) =>
    quietRow(family),
  ),
  mannerRows("people/", "People in the way", PEOPLE_IN_THE_WAY).earlyAlerts,
];

export const INPUT_GUARD_ROWS: readonly Row[] = [
  {
    id: "inputs/top-speed/release",
    kind: "guard",
    title: "Top speed: Brake is released within 1 s of the gap opening",
    origin: "Ours. A car that brakes on behind a moving lead stops dead in its lane.",
    target: atLeast(0.98),
    checks: checksOf(["inputs/top-speed"], (run) => (run.releaseDelayS ?? 0) <= 1),
  },
];
