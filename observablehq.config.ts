import { rmSync } from "node:fs";
import { CACHE, stayOffline } from "./scripts/site/offline.js";

stayOffline();
// Framework would publish a loader's cached output however old the code that made it.
if (process.argv.includes("build")) {
  for (const output of ["data", "pages"])
    rmSync(`${CACHE}/${output}`, { recursive: true, force: true });
}

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M8 1l7 13H1z" fill="#e69f00"/></svg>`;

const page = (name: string, file: string): object => ({ name, path: `/pages/${file}` });

export default {
  root: "src",
  title: "guardian",
  home: "guardian: overview",
  pages: [
    {
      name: "Results",
      pages: [
        page("TTC and latency", "timing"),
        page("CCRb", "ccrb"),
        page("The tradeoff", "tradeoff"),
        page("Protocols", "protocols"),
        page("Benefit against nuisance", "benefit"),
        page("Robustness", "robustness"),
        page("Safety notes", "safety"),
      ],
    },
    {
      name: "Try it",
      pages: [page("Replay", "replay"), page("Lab", "lab"), page("Your logs", "logs")],
    },
  ],
  style: "style.css",
  head: `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">`,
  footer: "A simulation preview from research software. Not for driving a vehicle.",
  toc: false,
  globalStylesheets: [],
  preserveExtension: true,
};
