import { option } from "./mapping.js";
import { objectAmong, sideColumnAmong } from "./proposal.js";
import type { Slot } from "./slots.js";

/**
 * Warnings about columns that look as if they mattered. Mapping the field says that the choice is meant.
 * @param unread The file's names, with a blank for each column that is read.
 */
export function doubtsAbout(unread: string[], slots: readonly Slot[]): string[] {
  const [{ layout }] = slots;
  const isCentred = ({ index, layout }: Slot): boolean =>
    index.lateral_m < 0 && index.angle_rad < 0 && !layout.columns.lateral_m.isMapped;
  const owner = slots.find(isCentred)?.layout.sensor;
  const prefix = owner ? `${owner}.` : "";
  const side = slots.some(isCentred) && sideColumnAmong(unread);
  const [range, rate] = (!layout.sensor && !layout.isMapped && objectAmong(unread)) || [];
  const both = [`range_m=range_m,${range}`, `range_rate_mps=range_rate_mps,${rate}`];
  return [
    side &&
      `every ${owner ? `${owner} ` : ""}object is taken to be in path, though a column seems to place it to the side. Read that with ${option("--column", prefix + side)}, or confirm with --column ${prefix}lateral_m=`,
    range !== undefined &&
      `another object seems to be in columns that are not read. Read it with ${both.map((text) => option("--column", text)).join(" ")}, or confirm with --column range_m=range_m`,
  ].filter((doubt) => typeof doubt === "string");
}
