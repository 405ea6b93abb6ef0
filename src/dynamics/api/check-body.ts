import { refuse } from '../../math/checks.js';
import type { State } from '../state/state.js';
import { Body } from './body.js';

/** Returns `value` if it is a body of this world, removed or not, and otherwise throws an error that names it. */
export function checkBody(state: State, value: unknown, name: string): Body {
  if (!(value instanceof Body)) refuse(value, name, 'a Body');
  if (value.sim !== state)
    throw new RangeError(`${name} must be a body of this world, but body ${value.id} is in another`);
  return value;
}
