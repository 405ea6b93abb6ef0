import { BodyField } from '../../dynamics/state/body-store.js';
import type { CharacterRecord } from '../../dynamics/state/query-records.js';
import { CharacterController, type World } from '../../index.js';
import { refuse } from '../../math/checks.js';
import { CONTROLLER_KEYS, type Fields } from '../format.js';
import { under } from '../paths.js';
import { writeBody } from './bodies.js';
import { writeFilter } from './filters.js';
import { writeDirection } from './options.js';
import { writeFields } from './values.js';
import type { Writer } from './writer.js';

/**
 * The entry of a character's body. Its defaults depend on its shape and on each other, so they are read from new
 * characters in `scratch`, a world of the same units.
 */
export function writeCharacter(character: CharacterController, writer: Writer, scratch: World): Fields {
  const { body } = character;
  const shape = body.colliders.at(0)?.getLocalShape();
  if (!shape || shape.type === 'segment')
    refuse(shape, 'colliders[0]', 'other than a segment for the body of a character');
  const { up, hasMass, filter } = body.sim.characters.get(body.slot) as CharacterRecord;
  const special: Fields = {
    up: up ? writeDirection([...up]) : undefined,
    mass: hasMass ? body.read(BodyField.GivenMass) || body.read(BodyField.Mass) : undefined,
  };

  const options: Fields = {};
  let fresh = new CharacterController(scratch, { shape });
  for (const key of CONTROLLER_KEYS) {
    const value: unknown = key in special ? special[key] : Reflect.get(character, key);
    if (value === undefined || value === Reflect.get(fresh, key)) continue;
    options[key] = value;
    fresh.remove();
    fresh = new CharacterController(scratch, { ...options, shape });
  }
  const controller = writeFields({
    ...options,
    filter: under('controller', () => writeFilter(filter, character.filterTest, body, writer)),
  });
  const entry = { ...writeBody(body, writer, fresh.body), controller };
  fresh.remove();
  return entry;
}
