// Takes the README's picture from the built site.
import { launchBrowser, serveSite } from "./browser.js";

const PAGE = "pages/replay.html?scenario=road/cut-out&seed=1&versus=fixed-ttc";
const PLAYER = "div:has(> .player)";
const FILE = "docs/replay.png";

const site = await serveSite("dist");
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1240, height: 1500 } });
  await page.goto(site.url + PAGE);
  const style = `${PLAYER} { padding: 16px; margin-inline: -16px }`;
  await page.locator(PLAYER).screenshot({ path: FILE, style });
} finally {
  await browser.close();
  site.close();
}
