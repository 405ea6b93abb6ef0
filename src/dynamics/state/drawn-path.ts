// A body is drawn along straight lines: from its pose before the last step, through its waypoints, to its present pose.
import type { Pose } from '../../math/pose.js';
import { BodyField } from './body-store.js';
import { NONE } from './slots.js';
import type { State } from './state.js';
import { Waypoint } from './waypoints.js';

/** Notes the pose of a body that has just been moved to `state.now`, where its path may turn. */
export function leaveWaypoint(state: State, body: number): void {
  const share = state.now / state.settings.timeStep;
  // The ends of the step have their own poses.
  if (!(share > 0 && share < 1)) return;
  const { data, waypoints } = state.bodies;
  const from = body * BodyField.Size;
  const at = waypoints.add(body);
  const points = waypoints.data;
  points[at + Waypoint.Share] = share;
  points[at + Waypoint.X] = data[from + BodyField.X] - data[from + BodyField.PreviousX];
  points[at + Waypoint.Y] = data[from + BodyField.Y] - data[from + BodyField.PreviousY];
  points[at + Waypoint.Angle] = data[from + BodyField.Angle] - data[from + BodyField.PreviousAngle];
}

/** Writes into `pose` a body's centre of mass and angle, `clock.alpha` of the way through the last step. */
export function readDrawnCenter({ bodies, clock }: State, body: number, pose: Pose): void {
  const { data, waypoints } = bodies;
  const { alpha } = clock;
  const points = waypoints.data;
  const from = body * BodyField.Size;
  // The line that holds `alpha`. It is sought from the end of the step backwards.
  let startX = data[from + BodyField.PreviousX];
  let startY = data[from + BodyField.PreviousY];
  let startAngle = data[from + BodyField.PreviousAngle];
  let start = 0;
  let endX = data[from + BodyField.X];
  let endY = data[from + BodyField.Y];
  let endAngle = data[from + BodyField.Angle];
  let end = 1;
  let at = waypoints.latestOf(body);
  for (; at !== NONE && points[at + Waypoint.Share] >= alpha; at = points[at + Waypoint.Earlier] | 0) {
    endX = startX + points[at + Waypoint.X];
    endY = startY + points[at + Waypoint.Y];
    endAngle = startAngle + points[at + Waypoint.Angle];
    end = points[at + Waypoint.Share];
  }
  if (at !== NONE) {
    startX += points[at + Waypoint.X];
    startY += points[at + Waypoint.Y];
    startAngle += points[at + Waypoint.Angle];
    start = points[at + Waypoint.Share];
  }
  const back = (end - alpha) / (end - start);
  pose.x = endX + back * (startX - endX);
  pose.y = endY + back * (startY - endY);
  pose.angle = endAngle + back * (startAngle - endAngle);
}
