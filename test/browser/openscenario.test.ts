import { expect, test } from "vitest";
import { APPROACH } from "../openscenario/fixture.js";
import { scratch } from "../scripts/scratch.js";
import { addressOf, download, dropFromDisk, PATIENCE, runner, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();
const { path, write } = scratch();
const [SCENARIO, CATALOG, ROAD] = Object.entries(APPROACH).map(([name, text]) =>
  write(`set/${name}`, text),
);

const shows = (page, selector, text) =>
  expect.poll(() => page.locator(selector).allInnerTexts().then(String), PATIENCE).toContain(text);

const framesOn = async (page) =>
  JSON.parse((await download(page, "Download every cycle")).text).takes[0].frames;

const focusOn = (page) =>
  page.evaluate(() => document.activeElement.closest("label")?.firstElementChild.textContent);

test("loose files play as in the runner, take parameters, and travel in the link", async () => {
  const page = await visit("pages/replay.html");
  await page.locator("input[type=file]").setInputFiles([SCENARIO, CATALOG]);
  await shows(page, "[role=alert]", "road.xodr is not among the files");
  await dropFromDisk(page, ROAD);
  await shows(page, ".answer", "Passed over in the scenario's files: environment actions.");

  await page.getByLabel("Parameters").fill("speed=12, gap = 45");
  await page.getByLabel("Parameters").press("Enter");
  await shows(page, ".reproduce", "--set speed=12 --set gap=45");
  expect(await focusOn(page)).toBe("Parameters");
  const { frames } = runner(
    "trace",
    "--scenario",
    SCENARIO,
    "--set",
    "speed=12",
    "--set",
    "gap=45",
  );
  const shown = await framesOn(await visit(await addressOf(page)));
  expect(shown[0].objects).toMatchObject([{ name: "Lead", rangeM: 45 }]);
  expect(shown.map(({ decision }) => decision)).toEqual(frames.map(({ decision }) => decision));
});

test("a dropped folder offers each of its scenarios, and explains one that is refused", async () => {
  write("set/swerve.xosc", APPROACH["approach.xosc"].replaceAll("TeleportAction", "RoutingAction"));
  const page = await visit("pages/replay.html");
  await dropFromDisk(page, path("set"));
  await shows(page, ".reproduce", "--scenario set/approach.xosc");
  await page.getByLabel("File to play").selectOption("set/swerve.xosc");
  await shows(page, "[role=alert]", "RoutingAction is not supported");

  await page.getByLabel("Scenario").focus();
  await page.getByLabel("Scenario").selectOption("cut-in");
  await shows(page, ".reproduce", "--scenario cut-in");
  expect(await page.getByLabel(/File to play|Parameters|Car under test/).count()).toBe(0);
  expect(await focusOn(page)).toBe("Scenario");
});

test("the file chosen last stands, though the one before it is slow to open", async () => {
  const page = await visit("pages/replay.html");
  await page.route(/openscenario\/open\./, (route) => setTimeout(() => route.continue(), 2000));
  const opened = page.waitForResponse(/openscenario\/open\./);
  await page.locator("input[type=file]").setInputFiles([SCENARIO, CATALOG, ROAD]);
  await page.locator("input[type=file]").setInputFiles("examples/known-failures/two-brakes.json");
  await opened;
  await page.waitForTimeout(1000);
  await shows(page, ".reproduce", "--scenario two-brakes.json");
});

test("a file of another kind is refused, and stays out of the address", async () => {
  const page = await visit("pages/replay.html");
  await dropFromDisk(page, write("drive.csv", "time_s,range_m"));
  await shows(page, "[role=alert]", "there is no .json, .xosc or .xodr file");
  expect(page.url()).not.toContain("time_s");
});

test("a link that is cut short gets a message", async () => {
  const page = await visit("pages/replay.html?scenario=a.xosc#file={");
  await shows(page, ".message", "cut short");
});
