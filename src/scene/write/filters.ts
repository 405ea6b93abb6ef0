import { type FilterRecord, NO_FILTER } from '../../dynamics/state/query-records.js';
import type { Body } from '../../index.js';
import { refuse } from '../../math/checks.js';
import type { Fields } from '../format.js';
import { writeFields } from './values.js';
import type { Writer } from './writer.js';

/** The filter of a character or a raycaster on `body`, unless it lets all through. */
export function writeFilter(
  { mask, ignore, sensors }: FilterRecord,
  test: unknown,
  body: Body,
  writer: Writer,
): Fields | undefined {
  if (test) refuse(test, 'filter.test', 'left out, since a scene holds no code');
  const ignored = ignore.flatMap((id) => (id === body.id ? [] : (writer.world.getBody(id) ?? [])));
  const ids = ignored.map((other) => writer.refer(other));
  const fields = writeFields({ mask: mask === null ? null : mask >>> 0, ignore: ids, sensors }, NO_FILTER);
  return Object.keys(fields).length > 0 ? fields : undefined;
}
