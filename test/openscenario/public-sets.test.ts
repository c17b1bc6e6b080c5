import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openScenarioFile } from "../../src/host/openscenario.js";
import { dataPath, withData } from "../data.js";
import { guardianJson } from "../scripts/in-process.js";

const path = (file) => dataPath("openscenario", file);
const NCAP = "ncap/OpenSCENARIO/NCAP";
const ALKS = "alks/logical_scenarios";

withData("the Euro NCAP and ALKS sets", () => {
  it.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
    "move as esmini moved them, in case %i",
    async (index) => {
      const { file, set, contactS, samples } = JSON.parse(
        readFileSync(path("expected.json"), "utf8"),
      )[index];
      const words = Object.entries(set).flatMap((pair) => ["--set", pair.join("=")]);
      const { json } = await guardianJson(
        "trace --arbiter silent --scenario",
        path(file),
        ...words,
      );

      expect(json.run.finish).toBe("contact");
      expect(Math.abs(json.frames.at(-1).timeS - contactS)).toBeLessThan(0.1);
      for (const { timeS, name, rangeM, lateralM, closingMps } of samples) {
        const object = json.frames[timeS * 20].objects.find((one) => one.name === name);
        expect(Math.abs(object.rangeM - rangeM)).toBeLessThan(0.2);
        expect(Math.abs(object.lateralM - lateralM)).toBeLessThan(0.05);
        expect(Math.abs(object.closingMps - closingMps)).toBeLessThan(0.1);
      }
    },
  );

  const kinds = ["CCRs", "CCRs_FCW", "CCRm", "CCRb"];
  const ncap = (sizes, fileOf) => kinds.map((kind, i) => [`${NCAP}/${fileOf(kind)}`, sizes[i], 0]);
  it.each([
    ...ncap(
      [45, 30, 55, 4],
      (kind) => `AEB_C2C_2023/Variations/NCAP_AEB_C2C_${kind}_Variation_2023`,
    ),
    ...ncap([25, 15, 55, 30], (kind) => `CA-FC_2026/Variations/StandardRange/${kind}`),
    ...ncap([10, 6, 22, 47], (kind) => `CA-FC_2026/Variations/ExtendedRange/${kind}`),
    [`${ALKS}/alks_scenario_4_2_1_fully_blocking_target_variation`, 360, 0],
    // One offset of 8, and one deceleration of 10, lie on an open bound.
    [`${ALKS}/alks_scenario_4_3_2_follow_lead_vehicle_emergency_brake_variation`, 1400, 175],
    [
      `${ALKS}/alks_scenario_4_3_2_follow_lead_vehicle_emergency_brake_variation_reference`,
      3000,
      300,
    ],
    // The lateral speed must be under the vehicle's own: 85 of 150 triples, and 67 of 72 pairs.
    [`${ALKS}/alks_scenario_4_4_1_cut_in_no_collision_variation`, 52_500, 22_750],
    [`${ALKS}/alks_scenario_4_5_1_cut_out_fully_blocking_variation`, 8640, 600],
  ])("count the cases of %s", (file, total, leftOut) => {
    const { cases } = openScenarioFile(path(`${file}.xosc`), {}).variation();
    expect(cases).toMatchObject({ total, leftOut });
  });

  it("refuse the road of many curvatures", () => {
    const file = `${ALKS}/concrete_scenarios/alks_scenario_4_2_1_fully_blocking_target_template.xosc`;
    const set = ["Road=./road_networks/alks_road_different_curvatures.xodr"];
    expect(() => openScenarioFile(path(file), { set }).scenario()).toThrow(/line \d+: geometry/);
  });
});
