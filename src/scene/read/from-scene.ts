import { Settings } from '../../dynamics/state/settings.js';
import { type Body, type Joint, type RaycasterOptions, World, type WorldOptions } from '../../index.js';
import { checkOptions, refuse } from '../../math/checks.js';
import { type Fields, isPlain, STORED_WORLD_KEYS, VERSION, withoutUndefined } from '../format.js';
import { mapUnder, under } from '../paths.js';
import { readBody } from './bodies.js';
import { readFields, readList } from './fields.js';
import { readFilter } from './filters.js';
import { Ids } from './ids.js';
import { readJoint } from './joints.js';
import { parse } from './parse.js';

const KEYS = ['version', 'world', 'bodies', 'joints', 'raycasters'];

/**
 * A new world from a scene: an object, its text, or that text in UTF-8. `options` are those of `new World`, and
 * win over the scene's. An error gives the path to the bad value.
 */
export function fromScene(json: string | object, options: WorldOptions = {}): World {
  // Checked first, so that the file is not blamed for them.
  new Settings(options);
  const scene = checkScene(parse(json, 'scene'));
  const stored = under('scene.world', () => readWorldOptions(scene.world));
  const world = new World({ ...stored, ...withoutUndefined(options) });
  under('scene', () => fill(world, scene));
  return world;
}

/** The version comes first, since a newer one may have other keys. */
function checkScene(scene: unknown): Fields {
  if (!isPlain(scene)) refuse(scene, 'scene', 'a plain object, or its text or bytes');
  const { version } = scene;
  if (Number.isInteger(version) && (version as number) > VERSION) {
    throw new RangeError(
      `scene.version is ${version}, but this carom reads scenes only up to version ${VERSION}. Update carom`,
    );
  }
  if (version !== VERSION) refuse(version, 'scene.version', `${VERSION}`);
  return checkOptions(scene, 'scene', KEYS);
}

function readWorldOptions(entry: unknown = {}): WorldOptions {
  const options = readFields(entry, STORED_WORLD_KEYS);
  new Settings(options);
  return options;
}

function fill(world: World, scene: Fields): void {
  const bodyEntries = readList(scene.bodies, 'bodies');
  const jointEntries = readList(scene.joints, 'joints');
  const raycasterEntries = readList(scene.raycasters, 'raycasters');
  const bodies = new Ids<Body>('body');
  const joints = new Ids<Joint>('joint');
  const sleepers: Body[] = [];
  mapUnder('bodies', bodyEntries, (entry) => readBody(entry, world, bodies, sleepers));
  mapUnder('joints', jointEntries, (entry) => readJoint(entry, world, bodies, joints));
  mapUnder('raycasters', raycasterEntries, (entry) => readRaycaster(entry, world, bodies));
  for (const body of sleepers) body.awake = false;
}

function readRaycaster(entry: unknown, world: World, bodies: Ids<Body>): void {
  const { body, filter, ...options } = readFields(entry);
  world.createRaycaster(bodies.find(body, 'body'), {
    ...(options as unknown as RaycasterOptions),
    filter: readFilter(filter, bodies),
  });
}
