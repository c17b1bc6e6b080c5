import { expect, test } from "vitest";
import { download, PATIENCE, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

const mainText = (page) => expect.poll(() => page.locator("main").innerText(), PATIENCE);

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
}

/** A lead 60 m ahead, closing at 15 m/s. */
const approach = (row) =>
  Array.from({ length: 70 }, (_, i) => row(i / 20, 60 - 0.75 * i)).join("\n");

test("the sample shows its episode and its replay", async () => {
  const page = await visit("pages/logs.html");
  await page.getByRole("button", { name: "Try the sample" }).click();
  await mainText(page).toContain("1 Brake episode");
  expect(await page.locator(".reasons").innerText()).toContain("Warn guardian");
});

test("a dropped log's text stays text, on the page and in the download", async () => {
  const page = await visit("pages/logs.html");
  const rows = approach((timeS, rangeM) =>
    `=<img src=x>;${timeS};${rangeM};-15`.replaceAll(".", ","),
  );
  await drop(page, "<b>mine.csv", `\uFEFFMy drive\r\nRun;Time_S;Range_M;Range_Rate_MPS\r\n${rows}`);
  await mainText(page).toMatch(/guardian on <b>mine.csv[^]*1 Brake episode[^]*=<img src=x>/);
  expect(await page.locator("main img").count()).toBe(0);
  expect((await download(page, "Download 1 episode")).text).toContain("'=<img");
});

test("a log with its own columns is refused by name, and read once they are mapped", async () => {
  const page = await visit("pages/logs.html");
  await drop(
    page,
    "own.csv",
    `t,gap,closing\n${approach((timeS, rangeM) => `${timeS},${rangeM},54`)}`,
  );
  await mainText(page).toContain("own.csv, line 1: no column time_s");
  await page
    .getByLabel("Your own columns")
    .fill("time_s=t\nrange_m=gap\nclosing_speed_mps=closing:km/h");
  await page.getByRole("button", { name: "Apply" }).click();
  await mainText(page).toContain("1 Brake episode");
});
