/** A rigid placement: a rotation, as its cosine and sine, and then a move. */
export class Pose {
  x = NaN;
  y = NaN;
  cos = NaN;
  sin = NaN;
}
