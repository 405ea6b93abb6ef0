// How indexes learn which members have changed. Shapes write to one log, and each index reads it when it is
// searched. Nothing leads from a shape to an index, so an index that is dropped costs nothing and is collected.
import type { ShapeWatcher } from '../shapes/shape.js';

/** How many of the latest changes are kept. An index that is further behind looks at each of its members. */
const LOG_LENGTH = 4096;

const log: ChangeMark[] = [];
let count = 0;

/** Stands for one shape in the log, without keeping it alive. */
export class ChangeMark implements ShapeWatcher {
  /** The number of the shape's latest change. */
  latest = -1;

  shapeChanged(): void {
    log[count % LOG_LENGTH] = this;
    this.latest = count++;
  }
}

/** How many changes have been logged. */
export function changeCount(): number {
  return count;
}

/** Calls `visit` once with the id of each member that has changed since `changeCount` was `since`. */
export function forEachChange(
  since: number,
  ids: ReadonlyMap<ShapeWatcher | null, number>,
  visit: (id: number) => void,
): void {
  if (count - since > Math.min(LOG_LENGTH, ids.size)) {
    ids.forEach((id, mark) => (mark as ChangeMark).latest >= since && visit(id));
    return;
  }
  for (let change = since; change < count; change++) {
    const mark = log[change % LOG_LENGTH];
    const id = mark.latest === change ? ids.get(mark) : undefined;
    if (id !== undefined) visit(id);
  }
}
