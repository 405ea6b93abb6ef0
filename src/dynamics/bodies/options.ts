// Writing the options of a body.
import type { Vec2 } from '../../math/vector.js';
import { refreshContacts } from '../contacts/refresh.js';
import { wake } from '../islands/sleep.js';
import { BODY_OPTIONS } from '../state/body-options.js';
import { BodyField, BodyFlag, type BodyStore } from '../state/body-store.js';
import { Affects, type OptionEntry, type OptionValues } from '../state/option-table.js';
import type { State } from '../state/state.js';
import { refreshBody } from './changes.js';
import { lockMotion } from './push.js';
import { setScale } from './scale.js';

/** Writes all of a body's options, and the flag that follows from them. */
export function writeBodyOptions(bodies: BodyStore, body: number, options: OptionValues): void {
  BODY_OPTIONS.write(bodies, body, options);
  const { data } = bodies;
  const at = body * BodyField.Size;
  const drag =
    data[at + BodyField.LinearDamping] +
    data[at + BodyField.AngularDamping] +
    data[at + BodyField.GroundFriction];
  bodies.setFlag(body, BodyFlag.Drag, drag > 0);
}

/** Sets one option of a body, and wakes it. Throws, with nothing changed, if the value is wrong. */
export function setBodyOption(state: State, body: number, option: OptionEntry, value: unknown): void {
  if (option.affects & Affects.Shapes) {
    setScale(state, body, option.type.encode(value, option.name) as Vec2);
    return state.hooks.disturbZones?.(state, body);
  }
  const { bodies } = state;
  const options = BODY_OPTIONS.change(BODY_OPTIONS.read(bodies, body), option, value);
  if (!options) return;
  writeBodyOptions(bodies, body, options);
  if (option.affects & Affects.Nothing) return;
  lockMotion(bodies, body);
  if (option.affects & Affects.Rotation) {
    bodies.write(body, BodyField.Spin, 0);
    bodies.write(body, BodyField.TargetAngle, bodies.read(body, BodyField.Angle));
  }
  if (option.affects & Affects.Mass) refreshBody(state, body);
  wake(state, body);
  if (option.affects & Affects.Contacts) refreshContacts(state, body);
}
