// Takes the place of src/narrowphase/manifold.ts, which says what the fields mean, in the files that the kernel shares.

import { ManifoldPoint } from '../../../narrowphase/manifold';
import { Doubles } from './portable';

export { ManifoldPoint };

@unmanaged
export class Face {
  limit: f64;
  edge: i32;
  support: i32;
  separation: f64;
}

/** Its faces and then its points follow its fields in memory. */
@unmanaged
export class Manifold {
  count: i32;
  margin: f64;
  bias: f64;
  normalX: f64;
  normalY: f64;
  separation: f64;

  get faceA(): Face {
    return changetype<Face>(changetype<usize>(this) + offsetof<Manifold>());
  }

  get faceB(): Face {
    return changetype<Face>(changetype<usize>(this.faceA) + offsetof<Face>());
  }

  get points(): Doubles {
    return changetype<Doubles>(changetype<usize>(this.faceB) + offsetof<Face>());
  }
}
