/** A rigid placement: a rotation, as its cosine and sine, and then a move. */
export class Pose {
  x = NaN;
  y = NaN;
  /** In radians. `setRotation` derives `cos` and `sin` from it. */
  angle = NaN;
  cos = NaN;
  sin = NaN;
}
