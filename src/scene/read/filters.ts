import type { Body, QueryFilter } from '../../index.js';
import { under } from '../paths.js';
import { readFields } from './fields.js';
import type { Ids } from './ids.js';

/** The filter of a character or a raycaster, if it has one. */
export function readFilter(filter: unknown, bodies: Ids<Body>): QueryFilter | undefined {
  if (filter === undefined) return undefined;
  return under('filter', () => {
    const { ignore = [], ...rest } = readFields(filter, ['mask', 'ignore', 'sensors']);
    return {
      ...rest,
      ignore: Array.isArray(ignore)
        ? ignore.map((id, i) => bodies.find(id, `ignore[${i}]`))
        : bodies.find(ignore, 'ignore'),
    };
  });
}
