// Every link from a claim to a replay, on every page, opens a run that shows what was claimed.
import { expect, test } from "vitest";
import { PAGES, useBuiltSite } from "./visit.js";

const visit = useBuiltSite();

/** Besides each page as it opens: the views that have other kinds of link. */
const VIEWS = [
  "pages/failures.html?sensors=road&kind=relenting&speedKph=30",
  'pages/lab.html?trials=100&sensors=road&settings={"version":1,"arbiter":{"warnTtcS":4}}',
  "pages/protocols.html?protocol=un-r152&show=margin",
  "pages/protocols.html?protocol=un-r152&sensors=road&show=gap",
  "pages/protocols.html?protocol=un-r152&arbiter=mathworks-aeb",
  "pages/protocols.html?protocol=fmvss-127&arbiter=mathworks-fcw",
  "pages/robustness.html?fault=Drift",
  "pages/timing.html?measure=brakeError&arbiter-seeds=highest&scenario-seeds=never",
  "pages/tradeoff.html?beside=baselines",
];

async function linksOn(page) {
  // A table of figures is laid out when it is first opened.
  await page.locator("details").evaluateAll((all) =>
    Promise.all(
      all
        .filter(({ open }) => !open)
        .map((details) => {
          details.open = true;
          return new Promise((opened) => details.addEventListener("toggle", opened));
        }),
    ),
  );
  const links = await page
    .locator("main a[href*='replay.html?']")
    .evaluateAll((all) => all.map(({ href, dataset }) => JSON.stringify([href, dataset.claims])));
  return [...new Set(links)].map((link) => JSON.parse(link));
}

/** The phrases that a link's replay does not show. One page plays them all, as loading takes long. */
const unshown = (replay, href, claims) =>
  replay.evaluate(
    async ([href, claims]) => {
      const before = document.querySelector(".run-answer > div");
      history.replaceState(null, "", href);
      dispatchEvent(new Event("hashchange"));
      while (before.isConnected || document.querySelector(".run-answer[aria-busy]")) {
        await new Promise(requestAnimationFrame);
      }
      const said = [...document.querySelectorAll(".run-answer, .timing")].map(
        (part) => part.textContent,
      );
      return claims.filter((claim) => !said.join().includes(claim));
    },
    [href, claims],
  );

test("each link shows what it claims", { timeout: 900_000 }, async () => {
  const replay = await visit("pages/replay.html");
  // The charts wait for this file, and would take most of the time.
  await replay.route(/data\/version/, () => {});
  await replay.reload();
  await replay.locator(".answer").waitFor();
  const followed = {};
  const faults = [];
  for (const path of [...Object.keys(PAGES), ...VIEWS]) {
    const page = await visit(path);
    const links = await linksOn(page);
    for (const [href, claims] of links) {
      const missing =
        claims?.length > 2 ? await unshown(replay, href, JSON.parse(claims)) : ["any claim"];
      if (missing.length > 0) faults.push(`${path}: ${href.slice(0, 200)} lacks ${missing}`);
    }
    followed[path] = links.length;
  }
  expect(faults).toEqual([]);
  const without = Object.keys(followed).filter((path) => followed[path] === 0);
  expect(without).toEqual(["pages/benefit.html", "pages/logs.html", "pages/replay.html"]);
});

test("a false claim is noticed", async () => {
  const replay = await visit("pages/replay.html");
  const href = new URL("?scenario=closed-stopped-80", replay.url()).href;
  expect(await unshown(replay, href, ["The car stopped", "Contact at"])).toEqual(["Contact at"]);
});
