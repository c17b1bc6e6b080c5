export interface Lane {
  id: number;
  /** To the left of the road's reference line. */
  centreM: number;
  widthM: number;
  /** Its traffic goes the way that the reference line does. */
  forward: boolean;
}

/** A line or one arc, with no end. */
export interface Road {
  /** Of the reference line, left positive. */
  curvaturePerM: number;
  /** From right to left. */
  lanes: readonly Lane[];
}

/** The length of a line `tM` to the left of the reference line, for each metre of that. */
export const stretchAt = ({ curvaturePerM }: Road, tM: number): number => 1 - curvaturePerM * tM;

/** The index of the lane at `tM`, or of the nearest when that is off the road. */
export function laneIndexAt({ lanes }: Road, tM: number): number {
  const index = lanes.findIndex(({ centreM, widthM }) => tM <= centreM + widthM / 2);
  return index < 0 ? lanes.length - 1 : index;
}

export const laneAt = (road: Road, tM: number): Lane => road.lanes[laneIndexAt(road, tM)];
