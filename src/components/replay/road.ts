import { scaleLinear } from "d3";
import { svg } from "htl";
import type { Frame } from "../../lib/evaluate/frame.js";
import { fixed } from "../../lib/report/format.js";
import { toKph } from "../../lib/sim/units.js";
import { COLOURS } from "../colours.js";

const HEIGHT = 58;
const CAR = { length: 40, top: 19, height: 20 };

/** Where the lead is drawn: the truth when it is known, and otherwise the arbiter's estimate. */
export const leadRangeM = ({ truth, explanation }: Frame): number | undefined =>
  truth?.rangeM ?? explanation?.track?.rangeM;

/** The lane from above, with the radar's reports over it and the camera's under it. */
export function road(frame: Frame, farthestM: number, width: number): SVGElement {
  const { decision, ego, reports } = frame;
  const x = scaleLinear([0, farthestM], [CAR.length + 4, width - CAR.length - 4]);
  const car = (left: number, fill: string): SVGElement =>
    svg`<rect x=${left} y=${CAR.top} width=${CAR.length} height=${CAR.height} rx="5" fill=${fill} stroke=${COLOURS.ink} />`;
  const rangeM = leadRangeM(frame);
  const caption = [
    ego && `own speed ${fixed(toKph(ego.speedMps), 0, "km/h")}`,
    rangeM !== undefined && `gap ${fixed(rangeM, 1, "m")}`,
  ];
  return svg`<svg width=${width} height=${HEIGHT + 16} role="img" aria-label="The road from above" font-size="12">
    <rect width=${width} height=${HEIGHT} fill=${COLOURS.ink} fill-opacity="0.07" />
    ${car(4, COLOURS[decision])}
    ${rangeM === undefined ? null : car(x(rangeM), COLOURS.paper)}
    ${reports.map(
      ({ sensor, rangeM, ghost }) =>
        svg`<text x=${x(rangeM)} y=${sensor === "radar" ? 14 : 53} text-anchor="middle" fill=${COLOURS[sensor]}>${ghost ? "✕" : sensor === "radar" ? "●" : "▲"}</text>`,
    )}
    <text x="4" y=${HEIGHT + 13} fill=${COLOURS.muted}>${caption.filter(Boolean).join(", ")}</text>
  </svg>`;
}
