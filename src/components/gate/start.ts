// The script of a gate's page. It draws for the width that it has, on a screen or on paper.
import type { GatePage } from "../../lib/gate/drawn-runs.js";
import { fromJson } from "../loading.js";
import { gatePage } from "./page.js";

/** At the zoom that page.css gives to paper, this fits both A4 and Letter, with a run to a page. */
const PAPER_PX = 1000;

const main = document.querySelector("main") as HTMLElement;
const page = fromJson(document.querySelector("#gate")?.textContent ?? "") as GatePage;
let drawnPx = 0;

function draw(onPaper = false): void {
  const width = onPaper ? PAPER_PX : main.clientWidth;
  if (width !== drawnPx) main.replaceChildren(gatePage(page, (drawnPx = width), onPaper));
}

draw();
addEventListener("resize", () => draw(matchMedia("print").matches));
addEventListener("beforeprint", () => draw(true));
addEventListener("afterprint", () => draw());
