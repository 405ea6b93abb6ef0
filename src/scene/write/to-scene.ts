import type { RaycasterRecord } from '../../dynamics/state/query-records.js';
import { Settings } from '../../dynamics/state/settings.js';
import {
  type Body,
  type CharacterController,
  type Collider,
  type Joint,
  type Raycaster,
  World,
} from '../../index.js';
import { checkFunction, checkOptions, refuse } from '../../math/checks.js';
import { type Fields, STORED_WORLD_KEYS, VERSION } from '../format.js';
import { mapUnder } from '../paths.js';
import type { Scene } from '../types.js';
import { writeBody } from './bodies.js';
import { writeCharacter } from './characters.js';
import { writeFilter } from './filters.js';
import { writeJoint } from './joints.js';
import { writeFields } from './values.js';
import { Writer } from './writer.js';

/** What `toScene` takes. */
export interface ToSceneOptions {
  /** Returns the JSON to keep in place of a `userData`, or undefined for none. Default: it must be JSON itself. */
  userData?: (userData: unknown, owner: Body | Collider | Joint) => unknown;
}

/**
 * The world as plain JSON, with defaults left out. It shares nothing with the world, and changes nothing in it.
 * What a scene cannot hold is an error that names its place.
 */
export function toScene(world: World, options: ToSceneOptions = {}): Scene {
  if (!(world instanceof World)) refuse(world, 'world', "a World of 'carom', and not of 'carom/core'");
  const { userData = (value: unknown) => value } = checkOptions(options, 'options', ['userData']);
  checkFunction(userData, 'userData');
  if (world.worldCore.isLocked) {
    throw new Error(
      "A scene cannot be taken inside preSolve, shouldCollide or a character's filter. Take it in an event handler",
    );
  }

  const writer = new Writer(world, userData);
  const { bodies, joints } = world;
  const bodyEntries = writeBodies(writer);
  const jointEntries = mapUnder('world.joints', joints, (joint) => writeJoint(joint, writer));
  const raycasters = mapUnder('world.raycasters', world.raycasters, (each) => writeRaycaster(each, writer));
  const settings = writeSettings(world.worldCore.state.settings);
  const scene: Fields = { version: VERSION };
  if (Object.keys(settings).length > 0) scene.world = settings;
  scene.bodies = bodyEntries.map((entry, i) => writer.identify(bodies[i], entry));
  if (joints.length > 0) scene.joints = jointEntries.map((entry, i) => writer.identify(joints[i], entry));
  if (raycasters.length > 0) scene.raycasters = raycasters;
  return scene as unknown as Scene;
}

/** The other defaults follow from the units and the time step. */
function writeSettings(settings: Settings): Fields {
  const read = (from: Settings): Fields =>
    Object.fromEntries(
      STORED_WORLD_KEYS.map((key) => [
        key,
        key === 'gravity' ? [from.gravityX, from.gravityY] : Reflect.get(from, key),
      ]),
    );
  const { unitsPerMeter, timeStep } = new Settings({});
  const usual = read(new Settings({ unitsPerMeter: settings.unitsPerMeter, timeStep: settings.timeStep }));
  return writeFields(read(settings), { ...usual, unitsPerMeter, timeStep });
}

function writeBodies(writer: Writer): Fields[] {
  const { bodies, characters, unitsPerMeter } = writer.world;
  const characterOf = new Map(characters.map((character) => [character.body, character]));
  let scratch: World | undefined;
  return mapUnder('world.bodies', bodies, (body) => {
    const character = characterOf.get(body);
    if (!character) return writeBody(body, writer);
    return writeCharacter(character, writer, (scratch ??= new World({ unitsPerMeter, backend: 'js' })));
  });
}

function writeRaycaster(raycaster: Raycaster, writer: Writer): Fields {
  const { id, body, maxDistance, offset, rotation } = raycaster;
  const record = body.sim.raycasters.byId.get(id) as RaycasterRecord;
  // A raycaster keeps its test as a character does, but privately.
  const { filterTest } = raycaster as unknown as CharacterController;
  const filter = writeFilter(record.filter, filterTest, body, writer);
  return writeFields(
    { body: writer.refer(body), maxDistance, offset, rotation, filter },
    { offset: [0, 0], rotation: 0 },
  );
}
