import { describe, expect, it } from "vitest";
import { PREVIEW_LABEL, SCOPE } from "../../src/lib/evaluate/scope.js";
import { ROWS } from "../../src/lib/evaluate/rows.js";
import { MONITORS } from "../../src/lib/evaluate/monitors.js";
import { PROTOCOLS } from "../../src/lib/protocols/catalogue.js";

const LATERAL = "Lateral overlap and steering: the world has one dimension";
const CHECKS = [
  "The run reached a finish condition within 60 s",
  "Contact: a true gap of 0 or less",
  "Reported, but failing nothing: a gap under 0.5 m, an alert held with no threat, speed over 145 km/h",
];
const GAPS = [
  LATERAL,
  "Road friction, brake fade and tyres: the car is a dead time, a jerk limit and a deceleration",
];

describe("the scope", () => {
  // Change this only together with the check that it describes, and that check's test.
  it("is locked", () => {
    expect(SCOPE).toEqual({
      "open-loop": {
        checked: ["When Warn and Brake appear, against true TTC", "How often the decision changes"],
        notChecked: ["Whether the car stops: decisions do not move it", LATERAL],
      },
      "closed-loop": { checked: CHECKS, notChecked: GAPS },
      "euro-ncap": {
        checked: [...CHECKS, "Impact speed"],
        notChecked: [
          ...GAPS,
          "The overlap grid, and so any point total",
          "The lead's ramp into braking: it is a step here",
          "Pedestrians, cyclists and motorcyclists",
        ],
      },
      fmvss: {
        checked: [...CHECKS, "In the warning-only sweep, an alert before contact"],
        notChecked: [
          ...GAPS,
          "That a separate warning comes before automatic braking: it is counted, but fails no cell",
          "The two false-activation tests (steel plate, parked cars), which need width and height",
          "The warning's sound and symbol",
          "Pedestrians",
        ],
      },
      crashes: {
        checked: CHECKS,
        notChecked: [...GAPS, "What the real follower did: ours keeps a steady speed"],
      },
    });
  });

  it("is attached to each protocol", () => {
    expect(PROTOCOLS.map(({ scope }) => scope)).toEqual([
      SCOPE["euro-ncap"],
      SCOPE["euro-ncap"],
      SCOPE.fmvss,
    ]);
  });

  it("is a simulation preview, and no row, rule or protocol claims more", () => {
    expect(PREVIEW_LABEL).toBe("simulation preview");
    expect(JSON.stringify([SCOPE, ROWS, MONITORS, PROTOCOLS])).not.toMatch(
      /certif|complian|approv|\bstars?\b/i,
    );
  });
});
