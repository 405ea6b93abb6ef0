import { COLLIDER_OPTIONS, mirrorOptions } from '../../dynamics/state/collider-options.js';
import { checkFluid } from '../../dynamics/state/fluid.js';
import type { Body, Collider, Shape } from '../../index.js';
import type { Fields } from '../format.js';
import { mapUnder } from '../paths.js';
import { writeOptions } from './options.js';
import { isSame, writeFields } from './values.js';
import type { Writer } from './writer.js';

/** No type of shape has a size that may be zero, but for a `radius` that may be left out. */
const SHAPE_DEFAULTS: Fields = { radius: 0, position: [0, 0], rotation: 0, scale: 1 };

/**
 * The keys `shape` or `colliders` of a body, with the options that all its colliders share. Neighbours that are
 * alike but for their shapes make one entry.
 */
export function writeColliders(body: Body, writer: Writer): Fields {
  const { colliders } = body;
  if (colliders.length === 0) return {};
  const owns = mapUnder('colliders', colliders, (collider) => writeCollider(collider, writer));
  const shared: Fields = {};
  for (const [key, value] of Object.entries(owns[0])) {
    // On a body these two keys are its own.
    if (key === 'tag' || key === 'userData' || !owns.every((own) => isSame(own[key], value))) continue;
    shared[key] = value;
    for (const own of owns) delete own[key];
  }

  const runs: [shapes: Fields[], own: Fields][] = [];
  owns.forEach((own, i) => {
    // The shapes of an entry share one `userData` when it is loaded.
    const isAlike = i > 0 && colliders[i].userData === colliders[i - 1].userData && isSame(own, owns[i - 1]);
    if (!isAlike) runs.push([[], own]);
    runs[runs.length - 1][0].push(writeShape(colliders[i].getLocalShape()));
  });
  const entries = runs.map(([shapes, own]) => ({ shape: shapes.length > 1 ? shapes : shapes[0], ...own }));
  const isBare = runs.length === 1 && Object.keys(runs[0][1]).length === 0;
  return isBare ? { ...entries[0], ...shared } : { ...shared, colliders: entries };
}

function writeCollider(collider: Collider, writer: Writer): Fields {
  const { colliders, settings } = collider.body.sim;
  const values = mirrorOptions(COLLIDER_OPTIONS.read(colliders, collider.slot), collider.body.scale);
  const fields = writeOptions(COLLIDER_OPTIONS, values, COLLIDER_OPTIONS.defaults, settings);
  checkFluid(fields.fluid !== undefined, collider.sensor);
  return { ...fields, ...writer.writeUserData(collider) };
}

function writeShape(shape: Shape): Fields {
  const [x, y] = shape.scale;
  return writeFields({ ...shape.toJSON(), scale: x === y ? x : [x, y] }, SHAPE_DEFAULTS);
}
