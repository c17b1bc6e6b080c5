import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../scripts/site/browser.js";
import { fixed, percent } from "../../src/lib/report/format.js";
import { dataPath, withData } from "../data.js";
import { useCheckout } from "./checkout.js";
import { runner, textOf } from "./visit.js";

withData("the benefit page, on real drives and crashes", () => {
  const { dev } = useCheckout();
  const [drives, crashes] = [dataPath("drives"), dataPath("quadris/Combined_incidents.csv")];

  test("has the commands' figures for each choice", { timeout: 600_000 }, async () => {
    const server = await dev({ GUARDIAN_DRIVES: drives, GUARDIAN_CRASHES: crashes });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.url}pages/benefit.html`);
    await page.locator(".answer").waitFor({ timeout: 500_000 });

    const { summary } = runner("replay", drives, "--simulate-sensors");
    const { cases, results } = runner("crashes", crashes, "--trials", "1");
    const [alone, withRobot] = results.map(({ avoided }) => percent(avoided));
    const distance = `in ${fixed(summary.km, 0, "km")} of recorded driving`;
    await textOf(page, ".answer").toContain(
      `guardian avoids ${percent(results[0].injuryRiskReduction)} of the injury risk in ${cases} crash cases`,
    );
    await page.getByLabel("crashes", { exact: true }).check();
    await textOf(page, ".answer").toContain(
      `With no driver, guardian avoids ${alone} of ${cases} crash cases by weight, at the price of ${summary.brakeEpisodes} false Brakes ${distance}`,
    );
    await page.getByLabel("a robot").check();
    await page.getByLabel("Warn and Brake").check();
    await textOf(page, ".answer").toContain(
      `With the robot driver, guardian avoids ${withRobot} of ${cases} crash cases by weight, at the price of ${summary.brakeEpisodes + summary.warnEpisodes} false Warns and Brakes ${distance}`,
    );
    expect(await page.locator("#sources").innerText()).not.toContain("generated");
    expect(await page.locator(".observablehq--error").count()).toBe(0);
  });
});
