// A body is drawn along straight lines: from its pose before the last step, through a waypoint at each of its impacts, to
// its present pose. No result depends on waypoints.
import type { Pose } from '../../math/pose.js';
import { BodyField, type BodyStore } from './body-store.js';
import type { Clock } from './clock.js';
import type { StepLog } from './step-log.js';

/** The fields of a waypoint, counted back from the offset just past it. */
export const enum Waypoint {
  /** The body's centre of mass and angle, less its previous ones. A change of centre then moves the whole path. */
  X = -5,
  /** How far through the step it is, above 0 and below 1. */
  Share = -2,
  /** The offset just past the body's waypoint before this one, or zero. */
  Earlier,
  Size = 5,
}

/** Notes the pose of a body that has just been moved `share` of the way through the step, where its path may turn. */
export function leaveWaypoint(bodies: BodyStore, waypoints: StepLog, body: number, share: number): void {
  const data = bodies.edit(body);
  const from = body * BodyField.Size;
  const at = waypoints.add() + Waypoint.Size;
  const points = waypoints.data;
  for (let axis = 0; axis < 3; axis++)
    points[at + Waypoint.X + axis] =
      data[from + BodyField.X + axis] - data[from + BodyField.PreviousX + axis];
  points[at + Waypoint.Share] = share;
  points[at + Waypoint.Earlier] = data[from + BodyField.Waypoint];
  data[from + BodyField.Waypoint] = at;
}

/** Writes into `pose` a body's centre of mass and angle, `alpha` of the way through the last step. */
export function readDrawnCenter(
  { data }: BodyStore,
  waypoints: StepLog,
  { alpha }: Clock,
  body: number,
  pose: Pose,
): void {
  const points = waypoints.data;
  const from = body * BodyField.Size;
  // The waypoints on each side of `alpha`. Zero stands for an end of the step. A restore leaves none.
  let after = 0;
  let before = waypoints.end && data[from + BodyField.Waypoint];
  for (; before && points[before + Waypoint.Share] >= alpha; before = points[before + Waypoint.Earlier])
    after = before;
  const end = after ? points[after + Waypoint.Share] : 1;
  const back = (end - alpha) / (end - (before && points[before + Waypoint.Share]));
  const along = (axis: number): number => {
    const start = data[from + BodyField.PreviousX + axis];
    const last = after ? start + points[after + Waypoint.X + axis] : data[from + BodyField.X + axis];
    return last + back * (start + (before && points[before + Waypoint.X + axis]) - last);
  };
  pose.x = along(0);
  pose.y = along(1);
  pose.angle = along(2);
}
