// What each page says, against the command that it gives and the runs that it links to.
import { copyFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatMeasured, formatValue } from "../../src/lib/report/format.js";
import { addressOf, commandsOn, download, PATIENCE, rerun, textOf, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

const downloaded = async (page, label) => JSON.parse((await download(page, label)).text);

test("the overview's table and answer are those of its command", async () => {
  const page = await visit("?open=road");
  const [acceptance, road] = await commandsOn(page);
  const { rows, passed } = rerun(acceptance);
  const shown = await page.locator("#acceptance tbody tr").allTextContents();
  expect(shown).toHaveLength(rows.length);
  rows.forEach((row, index) => {
    expect(shown[index]).toContain(row.title);
    expect(shown[index]).toContain(formatMeasured(row.worst, row.target.unit));
    expect(shown[index]).toContain(row.worst.label);
  });
  await textOf(page, "#the-acceptance-table > summary > b").toBe(passed ? "✓ Yes" : "✗ No");

  const [tap] = rerun(road, "--scenario", "road/brake-tap").rows.filter(({ worst }) => worst);
  await textOf(page, "#road tr:has-text('Brake tap')").toContain(
    formatMeasured(tap.worst, "share"),
  );
});

test("runs are listed by a button or by dragging, under the name of their measure", async () => {
  const page = await visit("pages/timing.html", { viewport: { width: 1280, height: 2600 } });
  const seeds = page.locator(".seeds").last();
  await page.getByRole("button", { name: "Never responded" }).last().click();
  await page.getByLabel("Measure").selectOption("brakeLatency");
  await expect
    .poll(() => seeds.innerText(), PATIENCE)
    .toMatch(/^Latency to Brake, never responded[^]*always-warn, 200 seeds/);
  await page.getByRole("button", { name: "Infinite" }).last().click();
  expect(await seeds.innerText()).toContain("silent, 0 seeds");

  const { x, y, width, height } = await page.locator("svg[class^=plot]").last().boundingBox();
  await page.mouse.move(x + width * 0.93, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + height / 2);
  await page.mouse.up();
  expect(await seeds.innerText()).toContain("silent, 200 seeds");
  await textOf(await visit(await addressOf(page)), ".seeds").toContain("silent, 200 seeds");
});

test("an arbiter that is not applicable is not left with the chart of the one before", async () => {
  const page = await visit("pages/timing.html");
  await page.getByLabel("Arbiter", { exact: true }).selectOption("autoware");
  await textOf(page, ".answer").toContain("not applicable to autoware");
  await expect.poll(() => page.locator("svg[class^=plot]").count(), PATIENCE).toBe(1);
});

test("behind a lead that has stopped, the time left is the TTC itself", async () => {
  const page = await visit("pages/ccrb.html");
  await textOf(page, "#cells tr:has-text('ccrb-40m-6') td:last-child").toBe("1.70 s");
  await textOf(page, "#cells thead").toContain("95% interval");
});

test("the tradeoff shows who wins as rows are brought in, and a point is its command's", async () => {
  const page = await visit("pages/tradeoff.html");
  const winners = await page.locator("#steps td:nth-child(2)").allInnerTexts();
  expect(winners.slice(0, 3)).toEqual([
    expect.stringContaining("always-warn"),
    "brake-on-sight",
    "brake-on-sight",
  ]);
  await page.getByLabel("Point").selectOption(winners[3].split(";")[0]);
  const whole = rerun((await commandsOn(page))[0]);
  expect(whole).toMatchObject({ passed: true, partial: false, trials: 1000 });
  await page.getByRole("button", { name: "The CCRb row only" }).click();
  await textOf(page, "#passing b").toContain("always-warn");
  await page.getByLabel("Empty-road runs with any alert", { exact: true }).check();
  await textOf(page, "#passing b").not.toContain("always-warn");

  await page.getByLabel("Point").selectOption("guardian with Warn at 4 s and 1 sighting");
  await textOf(page, ".reproduce").toContain("warnTtcS=4");
  const { rows } = rerun((await commandsOn(page))[0]);
  const { points } = await downloaded(page, "the sweep");
  const point = points.find(({ tuning }) => tuning?.warnTtcS === 4 && tuning.loneSightings === 1);
  expect(point.falseAlarms["benign-alerts"].share).toBe(
    rows.find(({ id }) => id === "benign-alerts").worst.value,
  );
});

test("robustness names the weakest figure of one sensor, and agrees with its command", async () => {
  const page = await visit("pages/robustness.html?fault=Dropouts");
  const [, weakest, level] =
    /weakest point of guardian is (.*): it tolerates .* at (\S+) it misses/.exec(
      await page.locator(".answer").innerText(),
    );
  await textOf(page, "#limits tbody tr:first-child").toMatch(
    new RegExp(`${weakest}[^]*${level}`, "i"),
  );
  for (const command of (await commandsOn(page)).slice(1)) {
    expect(command.match(/--param/g)).toHaveLength(1);
  }
  const { rows } = rerun((await commandsOn(page)).at(-1));
  const shown = await page
    .locator("table")
    .last()
    .locator("tbody td:last-child > span > :first-child")
    .allInnerTexts();
  expect(shown.map((text) => text.replace("○", "✓"))).toEqual(
    rows.map(
      ({ status, worst, target }) =>
        `${status === "met" ? "✓" : "✗"} ${formatValue(worst.value, target.unit)}`,
    ),
  );
});

test("a protocol's cells are its command's, and each opens its worst run", async () => {
  const page = await visit("pages/protocols.html?protocol=un-r152&arbiter=mathworks-aeb");
  const text = await page.locator("main").innerText();
  expect(text).toContain("simulation preview");
  expect(text).not.toMatch(/certif|complian|approv|\bstars?\b/i);
  const { cells } = rerun((await commandsOn(page))[0]);
  const links = await page
    .locator("a.cell")
    .evaluateAll((all) =>
      all.map(({ href, textContent }) => [new URL(href).searchParams.get("seed"), textContent[0]]),
    );
  expect(links).toEqual(
    cells.map(({ worstSeed, passed }) => [String(worstSeed), passed ? "○" : "✗"]),
  );
  expect(cells.some(({ worstSeed }) => worstSeed !== 1)).toBe(true);
});

test("no cell is ticked on a small sample, and a missed check is its command's", async () => {
  const page = await visit("pages/protocols.html?sensors=road");
  await textOf(page, "h1 + div").toMatch(
    /With road sensors in every car-to-car cell, it passes [^]*un-r152/,
  );
  await textOf(page, ".protocol").toContain("✓");

  await page.getByLabel("Arbiter").selectOption("mathworks-aeb");
  await textOf(page, "#protocol-verdict").toMatch(/aeb, with basic sensors[^]*The worst cell is/);
  await textOf(page, ".protocol").toContain("○");
  await textOf(page, ".protocol").not.toContain("✓");
  expect(await page.locator(".invalid").count()).toBe(0);
  const command = (await commandsOn(page)).find((one) => one.includes("benign-following"));
  const { rows } = rerun(command);
  const { worst, status } = rows.find(({ id }) => id === "scenario:control/benign-following");
  expect(status).toBe("missed");
  await textOf(page, "#checks").toContain(formatMeasured(worst, "share"));
});

test("a protocol with people gives each test's speeds with no contact, and each failed cell's cause", async () => {
  const page = await visit("pages/protocols.html?protocol=euro-ncap-2023-vru&sensors=road");
  const { cells } = rerun((await commandsOn(page))[0]);
  expect(await page.locator("a.cell.fail").count()).toBe(
    cells.filter(({ passed }) => !passed).length,
  );
  await textOf(page, ".protocol").toMatch(/CBFA[^]*No contact: 20 to 60 km\/h[^]*out of view/);
  await page.locator("a.cell[href*=cpnco-60]").click();
  await textOf(page, ".answer").toContain("The threat was hidden too long.");
});

test("a contact in a warning-only cell shows as one, and so does a cell that is not applicable", async () => {
  const page = await visit("pages/protocols.html?protocol=fmvss-127&arbiter=mathworks-fcw");
  expect(await page.locator(".cell.none").allInnerTexts()).toEqual(["n/a", "n/a"]);
  const cell = page.locator("a.cell[href*=stopped-80-warning]");
  expect(await cell.innerText()).toBe("○ hit 80.0");
  await cell.click();
  await textOf(page, ".answer").toContain("Contact at 80.0 km/h");
});

test("the sideways grid has a column for each overlap, from left to right", async () => {
  const page = await visit("pages/protocols.html?protocol=euro-ncap-2023");
  const header = await page.locator(".protocol thead").first().innerText();
  expect(header).toMatch(/0.86 m left\s+overlap 50%[^]*centred[^]*0.86 m right\s+overlap -50%/);
});

test("the fault matrix is its command's, and shows a baseline failing", async () => {
  const page = await visit("pages/faults.html?arbiter=fixed-ttc");
  await textOf(page, ".answer").toContain("fixed-ttc goes wrong too often");
  const { cells } = await downloaded(page, "these cells");
  const { rows } = rerun((await commandsOn(page))[0]);
  expect(cells.filter(({ standing }) => standing)).toMatchObject(
    rows.flatMap(({ worst }) => worst ?? []),
  );
  const shown = await page.locator("a.cell").allInnerTexts();
  expect(shown.map((text) => Number(/[\d.]+/.exec(text)))).toEqual(
    cells.filter(({ runs }) => runs).map(({ failures, runs }) => (100 * failures) / runs),
  );
});

test("the benefit page says that its data is generated, and its line is its command's", async () => {
  const page = await visit("pages/benefit.html");
  expect(await page.locator("#sources").innerText()).toContain("not real driving");
  const { points } = await downloaded(page, "the results");
  expect(points.map(({ arbiter }) => arbiter)).toContain("autoware");
  const [command] = await commandsOn(page);
  const swept = rerun(command.replace(/=([^,]+),.*,/, "=$1,"), "--trials", "1").points;
  for (const { values, crashes, driving } of swept) {
    const drawn = points.find(({ stoppingDelayS }) => stoppingDelayS === values.stoppingDelayS);
    expect([drawn.crashes, drawn.driving]).toEqual([crashes, driving]);
  }
  expect(swept).toHaveLength(2);
});

test("the map opens on the worst finding, and marks only the findings of its slice", async () => {
  const page = await visit("pages/failures.html");
  const [, speedKph] = /driving at (\S+) km\/h, a/.exec(await page.locator(".answer").innerText());
  const markers = () =>
    page.locator("#map [data-mark=text]").last().locator("text").allTextContents();
  expect(await markers()).toContain("1");
  expect(await page.locator(".findings li").first().textContent()).toContain(`At ${speedKph} km/h`);
  const held = page.locator(".held input").first();
  await held.fill((await held.inputValue()) === "50" ? "60" : "50");
  await expect.poll(markers, PATIENCE).not.toContain("1");
});

test("a cell with an early Brake gives a file that its command fails", async () => {
  const page = await visit("pages/failures.html?kind=relenting&speedKph=30&brakingS=2");
  await textOf(page, ".chosen").toMatch(/an early Brake in \d run/);
  const { path } = await download(page, "this cell's scenario");
  copyFileSync(path, `${path}.json`);
  const command = (await commandsOn(page)).at(-1).replace("cell.json", `${path}.json`);
  expect(rerun(command).passed).toBe(false);
});

test("the map marks the unavoidable region, and a cell is what its scenario file gives", async () => {
  const page = await visit("pages/failures.html?kind=cut-in&x=cutTtcS&y=slowerKph&speedKph=130");
  await textOf(page, "#map-verdict").toMatch(/too late to blame in [1-9]/);
  const map = page.locator("#map svg[class^=plot]");
  const { width, height } = await map.boundingBox();
  await map.click({ position: { x: 0.9 * width, y: 0.7 * height } });
  const [, marginS] = /least margin of (\S+) s/.exec(await page.locator(".chosen").innerText());
  const { path } = await download(page, "this cell's scenario");
  copyFileSync(path, `${path}.json`);
  await page.getByRole("link", { name: "Replay its worst run" }).click();
  await textOf(page, ".answer").toContain(`a margin of ${marginS} s`);
  const { run } = rerun((await commandsOn(page))[0].replace("cell.json", `${path}.json`));
  expect(run.marginS.toFixed(2)).toBe(marginS);
});
