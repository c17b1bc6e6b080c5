import { FRAMEWORK } from "./scripts/site/framework.js";

const ICON = `<link rel="icon" type="image/svg+xml" href="/favicon.svg">`;

/** Framework's page names no language, forbids zooming, and has a label loose in a list. */
const MENDS = `<script>
document.documentElement.lang = "en";
document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
addEventListener("DOMContentLoaded", () => {
  const close = document.querySelector("#observablehq-sidebar-close");
  close?.nextElementSibling.append(close);
});
</script>`;

const section = (name: string, pages: Record<string, string>): object => ({
  name,
  pages: Object.entries(pages).map(([file, name]) => ({ name, path: `/pages/${file}` })),
});

export default {
  ...FRAMEWORK,
  title: "guardian",
  home: "guardian: overview",
  pages: [
    section("Is it in time?", {
      timing: "TTC and latency",
      ccrb: "A braking lead (CCRb)",
      protocols: "Protocols",
    }),
    section("At what price?", { tradeoff: "The tradeoff", benefit: "Benefit against nuisance" }),
    section("What are its limits?", {
      failures: "Where it fails",
      robustness: "Robustness",
      safety: "Safety notes",
    }),
    section("Can I try it?", { replay: "Replay", lab: "Lab", logs: "Your logs" }),
  ],
  style: "style.css",
  head: ICON + MENDS,
  footer: "A simulation preview from research software. Not for driving a vehicle.",
  toc: false,
  // It would take a file's name, such as results.md, for a web address.
  linkify: false,
  globalStylesheets: [],
  preserveExtension: true,
};
