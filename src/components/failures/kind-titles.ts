import type { KindName } from "../../lib/search/kinds.js";

export const KIND_TITLES: Record<KindName, string> = {
  empty: "An empty road",
  stopped: "A stopped car",
  slower: "A slower lead",
  crawling: "A crawling lead",
  passing: "Passing a parked car",
  braking: "A braking lead",
  relenting: "A lead that brakes and relents",
  "two-phase": "A lead that brakes in two phases",
  "cut-in": "A cut-in",
  "cut-out": "A cut-out",
  crossing: "Someone crosses",
  "stopping-short": "Someone stops short",
  emerging: "A child from behind parked cars",
};
