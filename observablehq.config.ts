import { FRAMEWORK } from "./scripts/site/framework.js";

const ICON = `<link rel="icon" type="image/svg+xml" href="/favicon.svg">`;

const FRAME = `<script type="module" src="/components/page/frame.js"></script>`;

const section = (name: string, pages: Record<string, string>): object => ({
  name,
  pages: Object.entries(pages).map(([file, name]) => ({ name, path: `/pages/${file}` })),
});

export default {
  ...FRAMEWORK,
  title: "guardian",
  home: "guardian: overview",
  pages: [
    section("Start here: the requirements", {
      timing: "TTC and latency",
      ccrb: "A braking lead (CCRb)",
      tradeoff: "The tradeoff",
    }),
    section("Then: tests and crashes", {
      protocols: "Protocols",
      benefit: "Benefit against nuisance",
    }),
    section("Its limits", {
      failures: "Where it fails",
      faults: "Wrong signals",
      robustness: "Robustness",
      safety: "Safety notes",
    }),
    section("Try it yourself", { replay: "Replay", lab: "Lab", logs: "Your logs" }),
  ],
  style: "style.css",
  head: ICON + FRAME,
  footer: "A simulation preview from research software. Not for driving a vehicle.",
  toc: false,
  // It would take a file's name, such as results.md, for a web address.
  linkify: false,
  globalStylesheets: [],
  preserveExtension: true,
};
