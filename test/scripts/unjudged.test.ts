import { expect, test } from "vitest";
import { guardian, guardianJson } from "./in-process.js";
import { scratch } from "./scratch.js";

const { write } = scratch();
const scenario = (name, fields) =>
  write(`${name}.json`, { version: 1, egoSpeedKph: 80, expect: "no-brake", ...fields });
const codeOf = async (arbiter, file) =>
  (await guardian(`metrics --trials 2 --arbiter ${arbiter} --scenario`, file)).code;

test.each([0, -2])(
  "a scenario that starts in contact, at a gap of %d, is refused",
  async (gapM) => {
    await expect(codeOf("silent", scenario("touching", { objects: [{ gapM }] }))).rejects.toThrow(
      "car 1 touches the car at the start",
    );
  },
);

test("no-brake is not met by driving into something", async () => {
  expect(await codeOf("silent", scenario("in-the-way", { objects: [{ gapM: 50 }] }))).toBe(1);
});

test("quiet is no pass for an arbiter from which the neighbours were hidden", async () => {
  const aside = scenario("aside", { objects: [{ gapM: 50, lateralM: 3 }] });
  expect([await codeOf("guardian", aside), await codeOf("silent", aside)]).toEqual([0, 1]);
  const statuses = async (arbiter) => {
    const families = "road/passing-close,road/next-lane-brakes,road/plate";
    const words = `metrics --suite road --scenario ${families} --trials 5 --arbiter ${arbiter}`;
    const { json } = await guardianJson(words);
    return [json.partial, ...json.rows.map(({ status }) => status).filter((s) => s !== "not run")];
  };
  const none = "not applicable";
  expect(await statuses("silent")).toEqual([true, none, none, "met", none, none]);
  expect(await statuses("always-warn")).toEqual([true, none, none, "met", "missed", "missed"]);
});

test("sensors that reach 1 m miss the row, and are named as the cause", async () => {
  const file = scenario("ahead", { objects: [{ gapM: 70 }], expect: "no-avoidable-contact" });
  const short = "--param radarReachM=1 --param cameraReachM=1";
  const { stdout, code } = await guardian(`metrics --trials 3 ${short} --scenario`, file);
  expect(stdout).toContain("In 3 failing runs, the sensors never showed the threat");
  expect(code).toBe(1);
});

test("a car that starts at rest waits for what is to come", async () => {
  const file = scenario("waiting", {
    egoSpeedKph: 0,
    untilS: 15,
    objects: [{ gapM: 9, appearsS: 10 }],
  });
  expect([await codeOf("brake-on-sight", file), await codeOf("silent", file)]).toEqual([1, 0]);
});

test("a cell's trace owns up to an early Brake", async () => {
  const { json } = await guardianJson(
    "trace --scenario euro-ncap-2023/ccrs-20 --arbiter brake-on-sight",
  );
  expect(json.failedRows).toMatchObject([{ id: "early-brakes" }]);
});

test("a declared parameter that nothing reads gets a warning", async () => {
  const file = write(
    "deaf.js",
    `export const parameters = { k: { default: 1, min: 0, max: 5 } };
    export default () => ({ step: () => "NoAction" });`,
  );
  const { stderr } = await guardian("trace --scenario cut-in --param k=3 --arbiter", file);
  expect(stderr).toContain("declares k, but was not seen to read that");
});

test("a misspelt deceleration is no full Brake", async () => {
  const file = write(
    "typo.js",
    `export default () => ({ step: () => ({ decision: "Brake", decelMps: 2 }) });`,
  );
  await expect(guardian("trace --scenario cut-in --arbiter", file)).rejects.toThrow(
    "the field is decelMps2",
  );
});

test("a sweep refuses a setting that another spelling overrides", async () => {
  await expect(guardian("sweep --param warnTtcS=2,3 --param arbiter.warnTtcS=2.5")).rejects.toThrow(
    "given twice",
  );
});

test("a comparison too small to show anything says so, and says what differs", async () => {
  const text = async (trials) =>
    (
      await guardian(
        `compare guardian guardian --param-b warnTtcS=2 --scenario cut-in --trials ${trials}`,
      )
    ).stdout;
  expect(await text(8)).toMatch(
    /B is guardian with warnTtcS=2:.*no row can move by more than chance. Use at least 9/s,
  );
  expect(await text(9)).toMatch(/0 \/ 9 .* worse/);
  expect(await text(9)).not.toContain("Use at least");
});

test("an alert for a car that the lead uncovers is timed against that car", async () => {
  const { json } = await guardianJson(
    "trace --scenario examples/scenarios/cut-out-on-a-bend.json --arbiter always-warn",
  );
  expect(json.run.firstWarnTtcS).toBeCloseTo(125 / (60 / 3.6));
});
