import { parquetWriteBuffer } from "hyparquet-writer";
import { appendFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { dataPath, withData } from "../data.js";
import { approachCsv, approachFrames, candump, DBC } from "../logs/formats/files.js";
import { csv, times } from "../logs/replay.js";
import { CLEAN, CLEAN_HEADER, DOUBTFUL, UNMAPPED } from "../logs/shapes.js";
import { scratch } from "../scripts/scratch.js";
import { download, dropFromDisk, PATIENCE, PHONE, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();
const { path, write } = scratch();

const mainText = (page) => expect.poll(() => page.locator("main").innerText(), PATIENCE);

/** Drops files, given as their text by name. */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
}

const click = (page, name) => page.getByRole("button", { name }).click();
const clock = (page) => expect.poll(() => page.locator(".clock").innerText(), PATIENCE);

async function apply(page, options) {
  await page.getByLabel("Your own columns").fill(options);
  await click(page, "Apply");
}

/** A lead 60 m ahead, closing at 15 m/s. */
const approach = (record) =>
  Array.from({ length: 70 }, (_, i) => record(i / 20, 60 - 0.75 * i)).join("\n");

test("the sample shows its episode and its replay", async () => {
  const page = await visit("pages/logs.html");
  await page.getByRole("button", { name: "Try the sample" }).click();
  await mainText(page).toContain("1 Brake episode");
  expect(await page.locator(".reasons").innerText()).toContain("Warn guardian");
});

test("a dropped log's text stays text, on the page and in the download", async () => {
  const page = await visit("pages/logs.html");
  const records = approach((timeS, rangeM) =>
    `=<img src=x>;${timeS};${rangeM};-15`.replaceAll(".", ","),
  );
  await drop(page, {
    "<b>mine.csv": `\uFEFFMy drive\r\nRun;Time_S;Range_M;Range_Rate_MPS\r\n${records}`,
  });
  await mainText(page).toMatch(/guardian on <b>mine.csv[^]*1 Brake episode[^]*=<img src=x>/);
  expect(await page.locator("main img").count()).toBe(0);
  expect((await download(page, "Download 1 episode")).text).toContain("'=<img");
});

test("a log with its own columns is refused by name, and read once they are mapped", async () => {
  const page = await visit("pages/logs.html");
  await drop(page, {
    "own.csv": `t,gap,closing\n${approach((timeS, rangeM) => `${timeS},${rangeM},54`)}`,
  });
  await mainText(page).toContain("own.csv, line 1: no column time_s");
  await page
    .getByLabel("Your own columns")
    .fill("time_s=t\nrange_m=gap\nclosing_speed_mps=closing:km/h");
  await page.getByRole("button", { name: "Apply" }).click();
  await mainText(page).toContain("1 Brake episode");
});

test("the options that a refusal proposes work by the button, and pasted into the box", async () => {
  const page = await visit("pages/logs.html");
  await drop(page, { "platoon.csv": UNMAPPED["a platoon under title lines"][0] });
  await click(page, "Use these options");
  await mainText(page).toMatch(/guardian on platoon.csv[^]*1 Brake episode/);

  await apply(page, "");
  await drop(page, { "wide.csv": UNMAPPED["two objects a record"][0] });
  const refusal = await page.getByRole("alert").filter({ hasText: "wide.csv" }).innerText();
  await apply(page, refusal.slice(refusal.indexOf("--column")));
  await mainText(page).toMatch(/guardian on wide.csv[^]*1 Brake episode/);
});

test("a mapping file can be dropped with its log, and downloaded again", async () => {
  const page = await visit("pages/logs.html");
  const mapping = readFileSync("examples/mappings/openacc.json", "utf8");
  await drop(page, { "a.csv": UNMAPPED["a platoon under title lines"][0], "m.json": mapping });
  await mainText(page).toContain("1 Brake episode");
  const { text } = await download(page, "Download the mapping");
  expect(JSON.parse(text).columns).toEqual(JSON.parse(mapping).columns);
  await drop(page, { "bad.json": '{"version": 2}' });
  await mainText(page).toContain("bad.json: version: must be 1");
});

test("every file is read, an unreadable one is named, and parts can be joined", async () => {
  const page = await visit("pages/logs.html");
  const [header, ...lines] = CLEAN.split("\n");
  const parts = {
    "part-10.csv": csv(header, lines.slice(100)),
    "part-9.csv": csv(header, lines.slice(0, 100)),
  };
  await drop(page, { ...parts, "notes.csv": "name,colour\nAda,red" });
  await mainText(page).toMatch(
    /notes.csv, line 1[^]*add --join[^]*on 2 logs[^]*1 log could not be read/,
  );
  await apply(page, "--join");
  await drop(page, parts);
  await mainText(page).toMatch(/1 Brake episode[^]*2 files, joined into 1 log/);
});

test("a gzipped log is read", async () => {
  const page = await visit("pages/logs.html");
  writeFileSync(path("clean.csv.gz"), gzipSync(CLEAN));
  await page.getByLabel("Choose logs").setInputFiles(path("clean.csv.gz"));
  await mainText(page).toContain("1 Brake episode");
});

test("a slow log is not called quiet, simulated sensors are named, and choices outlast a reload", async () => {
  const page = await visit("pages/logs.html");
  await drop(page, { "slow.csv": DOUBTFUL["1 Hz"][0] });
  await mainText(page).toMatch(/Warning: .*sampled every 1 s.*choose simulated sensors/);
  await page.getByLabel("Sensors").selectOption({ label: "simulated, road" });
  await mainText(page).toMatch(/with simulated road sensors, seed 1[^]*1 Brake episode/);
  await page.getByLabel("Arbiter").selectOption({ label: "per-report" });
  await apply(page, "--derive-rate");
  await mainText(page).toContain("The range rate is derived");
  await page.reload();
  await page.locator(".drop").waitFor();
  await drop(page, { "slow.csv": DOUBTFUL["1 Hz"][0] });
  await mainText(page).toMatch(/per-report on slow.csv, with simulated road[^]*rate is derived/);
});

test("Show opens its own episode, however close the one before and however busy the log", async () => {
  const page = await visit("pages/logs.html?arbiter=per-report");
  const records = times(400, (i) => [
    ...times(60, (k) => `${i / 20},${60 + k},0,20`),
    ...(i === 200 || i === 260 ? [`${i / 20},10,-20,20`] : []),
  ]);
  await drop(page, { "busy.csv": csv(CLEAN_HEADER, records.flat()) });
  await clock(page).toContain("10.00 s");
  await click(page, /^13.00 to/);
  await clock(page).toContain("13.00 s");
  expect(await page.locator(".reasons").innerText()).toContain("Brake");
  await mainText(page).toContain("most urgent reports of each cycle");
});

test("a file that changed on disk is said to have changed", async () => {
  const page = await visit("pages/logs.html");
  const file = write("growing.csv", CLEAN);
  await page.getByLabel("Choose logs").setInputFiles(file);
  await clock(page).toContain("cycle");
  appendFileSync(file, "6,1,-20,20\n");
  utimesSync(file, 1000, 1000);
  await click(page, /to 5.90 s/);
  await mainText(page).toContain("growing.csv: it has changed or moved");
  await page.getByLabel("Choose logs").setInputFiles(file);
  await mainText(page).toContain("Read 120 records");
});

test("the sample is read whatever the mapping, which is kept for the reader's own logs", async () => {
  const page = await visit("pages/logs.html");
  await apply(page, "time_s=t\nrange_m=gap\nclosing_speed_mps=closing:km/h");
  await drop(page, { "bad.json": "{" });
  await mainText(page).toContain("bad.json is not valid JSON");
  await click(page, "Try the sample");
  await mainText(page).toMatch(/guardian on sample-log.csv[^]*1 Brake episode/);
  await drop(page, {
    "own.csv": `t,gap,closing\n${approach((timeS, rangeM) => `${timeS},${rangeM},54`)}`,
  });
  await mainText(page).toMatch(/guardian on own.csv[^]*1 Brake episode/);
  await drop(page, { "clean.csv": CLEAN });
  await click(page, "Clear the mapping");
  await mainText(page).toContain("guardian on clean.csv");
});

test("the sample stands, though a bad mapping dropped before it is slow to open", async () => {
  const page = await visit("pages/logs.html");
  await page.route(/mapping-file\./, (route) => setTimeout(() => route.continue(), 2000));
  const opened = page.waitForResponse(/mapping-file\./);
  await drop(page, { "bad.json": "{" });
  await click(page, "Try the sample");
  await opened;
  await page.waitForTimeout(1000);
  await mainText(page).toContain("guardian on sample-log.csv");
});

test("a dropped folder is read as the command reads it", async () => {
  for (const name of ["a/drive.csv", "b/drive.csv", ".hidden.csv"]) write(`trips/${name}`, CLEAN);
  write("trips/notes.json", "{");
  const weather = [{ name: "rain_mm", type: "DOUBLE", data: [1] }];
  writeFileSync(
    path("trips/weather.parquet"),
    new Uint8Array(parquetWriteBuffer({ columnData: weather })),
  );
  const page = await visit("pages/logs.html");
  await dropFromDisk(page, path("trips"));
  await mainText(page).toMatch(
    /on 2 logs[^]*2 Brake episodes[^]*Passed over 2 files[^]*replay trips/,
  );
  expect(await page.locator(".message").count()).toBe(0);
});

test("the cursor keeps to its moment when the window is resized", async () => {
  const page = await visit("pages/logs.html");
  await click(page, "Try the sample");
  await clock(page).toContain("cycle");
  const missPx = () =>
    page.evaluate(() => {
      const alert = document.querySelector('.timeline svg:last-of-type rect[fill="var(--warn)"]');
      const leftOf = (element) => element.getBoundingClientRect().left;
      return Math.abs(leftOf(document.querySelector(".cursor")) - leftOf(alert));
    });
  await page.setViewportSize({ width: 600, height: 700 });
  await expect.poll(missPx, PATIENCE).toBeLessThan(2);
});

test("on a phone, the keyboard steps through the episodes with the player in view", async () => {
  const page = await visit("pages/logs.html?arbiter=per-report", PHONE);
  const records = times(400, (i) => `${i / 20},${i % 100 === 50 ? "10,-20" : "60,0"},20`);
  await drop(page, { "four.csv": csv(CLEAN_HEADER, records) });
  await clock(page).toContain("2.50 s");
  await page.getByRole("button", { name: "Next" }).press("Enter");
  await clock(page).toContain("7.50 s");
  await click(page, /^12.50 to/);
  await clock(page).toContain("12.50 s");
  await page.keyboard.press("ArrowDown");
  await clock(page).toContain("17.50 s");
  const { y } = await page.locator(".road").boundingBox();
  expect(y).toBeGreaterThan(0);
  expect(y).toBeLessThan(PHONE.viewport.height - 150);
});

const choose = (page, ...files) => page.getByLabel("Choose logs").setInputFiles(files);
const answerOn = async (page) => {
  await mainText(page).toContain("of driving");
  return (await page.locator("p.answer").last().innerText()).replace(/^.*?reports\. /, "");
};

test("a CAN log asks for its DBC, proposes a mapping, and then gives what its CSV does", async () => {
  const [page, twin] = [await visit("pages/logs.html"), await visit("pages/logs.html")];
  await drop(twin, { "a.csv": approachCsv() });
  await drop(page, { "a.log": candump(approachFrames()) });
  await mainText(page).toMatch(/needs a DBC file[^]*200 \(20 Hz\)/);
  await drop(page, { "car.dbc": DBC });
  await click(page, "Use these options");
  expect(await answerOn(page)).toBe(await answerOn(twin));
  await mainText(page).toMatch(/upper bound[^]*would have cost[^]*Follower at 1 s/);
});

test("a gzipped CAN log that is cut off gives all that came before", async () => {
  const page = await visit("pages/logs.html");
  writeFileSync(path("cut.log.gz"), gzipSync(candump(approachFrames())).subarray(0, -8));
  await choose(page, path("cut.log.gz"), write("car.dbc", DBC));
  await click(page, "Use these options");
  await mainText(page).toMatch(/cut off after line 300[^]*Read 300 records/);
});

withData("real recordings", () => {
  const recording = (name) => dataPath("recordings", name);
  const dbcs = ["toyota_2017.dbc", "toyota_adas.dbc"].map(recording);
  const toyota = "examples/mappings/toyota-radar.json";
  const asParquet = JSON.parse(readFileSync(toyota, "utf8"));
  asParquet.columns.time_s = "timestamps";

  test.each([
    ["rav4.log.gz", [...dbcs, toyota], "recordings/rav4.csv.gz"],
    ["rav4.asc.gz", [...dbcs, toyota], "recordings/rav4.csv.gz"],
    ["rav4.parquet", [write("parquet.json", asParquet)], "recordings/rav4.csv.gz"],
    ["slow-cut-in.mcap", [], "road-cases/slow-cut-in.csv"],
  ])("%s gives what its CSV answer does", async (name, more, answer) => {
    const [page, twin] = [await visit("pages/logs.html"), await visit("pages/logs.html")];
    await choose(twin, dataPath(answer));
    await choose(page, recording(name), ...more);
    if (name !== "rav4.parquet") await click(page, "Use these options");
    expect(await answerOn(page)).toBe(await answerOn(twin));
    for (const one of [page, twin]) await one.locator(".clock").waitFor();
    // Each report of the first half minute is a dot, whose height is its range or its rate.
    const drawn = (one) =>
      one
        .locator("main svg circle")
        .evaluateAll((dots) => dots.map((dot) => Math.round(dot.getAttribute("cy"))));
    expect((await drawn(twin)).length).toBeGreaterThan(100);
    expect(await drawn(page)).toEqual(await drawn(twin));
  });
});
