import { stretchAt, type Lane, type Road } from "../sim/storyboard/road.js";
import { Scope, type Bounds } from "./scope.js";
import type { Tag } from "./xml.js";

export interface RoadFile {
  road: Road;
  id: string;
  lengthM: number;
  /** Where it starts out towards. */
  headingRad: number;
  passedOver: string[];
}

const MAX_LANES_A_SIDE = 50;
const ZERO: Bounds = [0, 0];
/** No lane may bend tighter than this. */
const MIN_RADIUS_M = 10;

/** OpenDRIVE has no parameters. */
const plain = new Scope();

const NOTES = ["userData", "dataQuality"];

function allow(tag: Tag, ...names: string[]): Tag {
  const stranger = tag.children.find(({ name }) => !names.includes(name) && !NOTES.includes(name));
  if (stranger)
    throw stranger.refusal(
      "is not supported: a road must be one level line or arc, with lanes of constant width",
    );
  return tag;
}

/** The value of cubics that are all the same constant. */
function constantOf(cubics: readonly Tag[], bounds: Bounds): number | undefined {
  let constant: number | undefined;
  for (const cubic of cubics) {
    constant = plain.number(cubic, "a", constant === undefined ? bounds : [constant, constant]);
    for (const term of ["b", "c", "d"]) plain.number(cubic, term, ZERO, 0);
  }
  return constant;
}

/** One level road that is a line or an arc, with lanes of constant width. */
export function readRoad(root: Tag): RoadFile {
  if (root.name !== "OpenDRIVE") throw root.refusal("is not OpenDRIVE");
  const tag = allow(root, "header", "road").one("road");
  const scenery = ["objects", "signals"];
  allow(
    tag,
    "link",
    "type",
    "planView",
    "elevationProfile",
    "lateralProfile",
    "lanes",
    "surface",
    ...scenery,
  );
  for (const link of tag.all("link")) allow(link);
  for (const profile of tag.all("elevationProfile")) {
    constantOf(allow(profile, "elevation").all("elevation"), [-1e4, 1e4]);
  }
  for (const profile of tag.all("lateralProfile")) {
    constantOf(allow(profile, "superelevation").all("superelevation"), ZERO);
  }

  const geometry = allow(allow(tag.one("planView"), "geometry").one("geometry"), "line", "arc");
  const curve = geometry.only(geometry.children.filter(({ name }) => !NOTES.includes(name)));
  const road = {
    curvaturePerM: curve.name === "arc" ? curvatureOf(curve) : 0,
    lanes: lanesOf(tag.one("lanes"), plain.meaning(tag, "rule", { RHT: -1, LHT: 1 }, "RHT")),
  };
  const tooTight = ({ centreM }: Lane): boolean =>
    stretchAt(road, centreM) < MIN_RADIUS_M * Math.abs(road.curvaturePerM);
  if (road.lanes.some(tooTight))
    throw curve.refusal(`gives a lane a radius under ${MIN_RADIUS_M} m`);
  const hasScenery = scenery.some((name) => tag.listed(name).length > 0);
  return {
    road,
    id: tag.raw("id"),
    lengthM: plain.number(tag, "length", [0, 1e7]),
    headingRad: plain.number(geometry, "hdg"),
    passedOver: hasScenery ? ["the road's objects and signals"] : [],
  };
}

/** A bend too slight to compute with is a line. */
function curvatureOf(arc: Tag): number {
  const curvaturePerM = plain.number(arc, "curvature");
  return Math.abs(curvaturePerM) < 1e-9 ? 0 : curvaturePerM;
}

/** @param forwardSide The sign of the ids whose traffic follows the reference line. */
function lanesOf(tag: Tag, forwardSide: number): Lane[] {
  const offsets = allow(tag, "laneOffset", "laneSection").all("laneOffset");
  if (offsets.length > 0) plain.number(offsets[0], "s", ZERO);
  const middleM = constantOf(offsets, [-100, 100]) ?? 0;
  const section = allow(tag.one("laneSection"), "left", "center", "right");

  const sideOf = (name: string, side: number): Lane[] => {
    const holder = section.optional(name);
    const idOf = (lane: Tag): number =>
      plain.integer(lane, "id", [-MAX_LANES_A_SIDE, MAX_LANES_A_SIDE]);
    const tags = holder ? allow(holder, "lane").all("lane") : [];
    let edgeM = middleM;
    return tags
      .sort((a, b) => side * (idOf(a) - idOf(b)))
      .map((lane, index) => {
        const id = side * (index + 1);
        plain.number(lane, "id", [id, id]);
        plain.choice(lane, "direction", ["standard"], "standard");
        allow(
          lane,
          "link",
          "width",
          "roadMark",
          "material",
          "speed",
          "access",
          "height",
          "rule",
          "visibility",
        );
        const widthM = constantOf(lane.all("width"), [0, 100]);
        if (widthM === undefined) throw lane.refusal("has no width");
        edgeM += side * widthM;
        return { id, centreM: edgeM - (side * widthM) / 2, widthM, forward: side === forwardSide };
      });
  };
  const lanes = [...sideOf("right", -1).reverse(), ...sideOf("left", 1)];
  if (lanes.length === 0) throw section.refusal("has no lanes");
  return lanes;
}
