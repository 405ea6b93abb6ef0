import { BODY_OPTIONS } from '../../dynamics/state/body-options.js';
import { BodyField, BodyFlag } from '../../dynamics/state/body-store.js';
import type { Body, MassData, Vec2 } from '../../index.js';
import { checkNumber, checkVector } from '../../math/checks.js';
import type { Fields } from '../format.js';
import { writeColliders } from './colliders.js';
import { writeOptions } from './options.js';
import { choose, roundPoint } from './rounding.js';
import { writeFields } from './values.js';
import type { Writer } from './writer.js';

const DEFAULTS: Fields = {
  type: 'dynamic',
  position: [0, 0],
  rotation: 0,
  velocity: [0, 0],
  angularVelocity: 0,
  enabled: true,
  awake: true,
};

/** The entry of a body. That of a character says only how it differs from `fresh`, the body of a new one. */
export function writeBody(body: Body, writer: Writer, fresh?: Body): Fields {
  const { bodies, settings } = body.sim;
  const customMass = readCustomMass(body);
  const defaults = fresh
    ? { ...DEFAULTS, type: fresh.type, mass: customMass ? undefined : readGivenMass(fresh) }
    : DEFAULTS;
  const values = BODY_OPTIONS.read(bodies, body.slot);
  const usual = fresh ? BODY_OPTIONS.read(fresh.sim.bodies, fresh.slot) : BODY_OPTIONS.defaults;
  return {
    ...writeFields({ type: body.type, ...readPose(body), ...readMotion(body) }, defaults),
    ...writeColliders(body, writer),
    ...writeOptions(BODY_OPTIONS, values, usual, settings),
    ...writeFields(
      { mass: readGivenMass(body), customMass, enabled: body.enabled, awake: !sleepsAlone(body) },
      defaults,
    ),
    ...writer.writeUserData(body),
  };
}

/** It is checked, since a body may have gone where none can be made. */
function readPose(body: Body): Fields {
  const position = checkVector(body.position, 'position');
  const rotation = checkNumber(body.rotation, 'rotation');
  const [centerX, centerY] = [body.read(BodyField.CenterX), body.read(BodyField.CenterY)];
  if (centerX === 0 && centerY === 0) return { position, rotation };
  const [cos, sin] = [body.read(BodyField.Cos), body.read(BodyField.Sin)];
  const center = body.centerOfMass;
  const isExact = ([x, y]: Vec2): boolean =>
    x + (cos * centerX - sin * centerY) === center[0] && y + (sin * centerX + cos * centerY) === center[1];
  return { position: choose([roundPoint(position, center), position], isExact), rotation };
}

/** What a body has from `moveTo`, or a character from its ground, is not its own: loaded, it would keep that for ever. */
function readMotion(body: Body): Fields {
  if (body.flagBits & BodyFlag.HasTarget) return {};
  const [x, y] = checkVector(body.velocity, 'velocity');
  const [rideX, rideY] = body.sim.characters.get(body.slot)?.ride ?? [0, 0];
  return {
    velocity: [x - rideX, y - rideY],
    angularVelocity: checkNumber(body.angularVelocity, 'angularVelocity'),
  };
}

function readGivenMass(body: Body): number | undefined {
  return body.read(BodyField.GivenMass) || undefined;
}

function readCustomMass(body: Body): MassData | undefined {
  if (!(body.flagBits & BodyFlag.CustomMass)) return undefined;
  const [x, y] = body.scale;
  return {
    mass: body.read(BodyField.Mass),
    inertia: body.read(BodyField.Inertia),
    centroid: [body.read(BodyField.CentroidX) / x, body.read(BodyField.CentroidY) / y],
  };
}

/** A sleeper that something holds up is written awake, or it would hang in the air once an edit took that away. */
function sleepsAlone(body: Body): boolean {
  const flags = BodyFlag.Dynamic | BodyFlag.Awake | BodyFlag.Disabled | BodyFlag.Jointed;
  return (body.flagBits & flags) === BodyFlag.Dynamic && body.getContacts().length === 0;
}
