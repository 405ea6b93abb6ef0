// The first pass of a step. It does three jobs, so that it reads each body once.

import { fitBox } from '../../contacts/assembly/broadphase/bounds';
import { hasCorridor } from '../../contacts/assembly/broadphase/corridor';
import { isolate } from '../../islands/union-find';
import {
  append,
  bodyAt,
  bodyMetaAt,
  changesOf,
  getInt,
  nextCollider,
  setChanges,
  table,
} from '../../kernel/assembly/memory';
import { bodyMetas } from '../../kernel/assembly/portable';
import { MotionTable } from '../../kernel/subjects/motion';
import { PairList } from '../../kernel/subjects/pairs';
import { BodyMeta } from '../../state/body-store';
import { BoxChange } from '../../state/collider-store';
import { NONE } from '../../state/slots';
import { predictMotion } from './motion';

/** Predicts the awake bodies' paths, fits their boxes to them, and lists the colliders whose pairs must be found. */
export function predictMotions(count: i32): void {
  for (let i = 0; i < count; i++) {
    const slot = getInt(table(MotionTable.Awake), i);
    predictMotion(slot);
    isolate(bodyMetas(), slot);
    for (
      let collider = getInt(bodyMetaAt(slot), BodyMeta.FirstCollider);
      collider != NONE;
      collider = nextCollider(collider)
    ) {
      const isFast = hasCorridor(collider, bodyAt(slot));
      if (!fitBox(collider, slot, false) && !isFast && changesOf(collider) == 0) continue;
      setChanges(collider, changesOf(collider) | BoxChange.Moved | (isFast ? BoxChange.Incomplete : 0));
      append(PairList.Changed, collider);
    }
  }
}
