// A character with mass. Its body is dynamic, so the solver works out its weight, its grip and the blows that it
// takes. What comes of those is then walked like any other move, which keeps it out of walls.
//
// Its body's velocity has two parts: `ride`, that of its ground, and the shove, which is the rest. The game's own
// moves are in neither.
import { along, clamp, dot, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { setMotion } from '../bodies/push.js';
import { ContactListScratch } from '../queries/list-contacts.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { groundVelocity, isDebris, surfaceVelocity } from './ground.js';
import { OVERHEAD_COSINE } from './lift.js';
import { type Probe, type Touch } from './probe.js';
import { lean } from './push.js';
import type { Walk } from './walk.js';

/** Its feet hold this many times its weight on level ground, both when it pushes and when it is shoved. */
const GRIP = 1;

/** m/s². What its strength goes by in a world with no gravity. */
const STANDARD_GRAVITY = 9.81;

/** m/s. A slower shove is the solver's noise. */
const LEAST_SHOVE = 0.006;

/** The velocity that blows have given a character with mass, relative to its ground. */
export function shoveOf({ state, character }: Probe): Vec2 {
  return along(state.bodies.readPair(character.body, BodyField.VelocityX), character.ride, -1);
}

/** Ends a fall. Dynamic ground takes its momentum in the next step. `velocity` is that of the game's moves. */
export function land(walk: Walk, ground: Touch, velocity: Vec2): void {
  const { state, character, up } = walk;
  const shove = shoveOf(walk);
  const rise = dot(shove, up);
  if (state.bodies.isDynamic(ground.body)) {
    // As far as the game has kept it abreast of its ground, it lands without a skid.
    const surface = surfaceVelocity(state, ground);
    const across = along(surface, up, -dot(surface, up));
    character.ride = along(
      isDebris(walk, ground) ? ZERO : sharedPart(across, velocity),
      up,
      Math.min(rise + dot(velocity, up), 0),
    );
  }
  setMotion(state, character.body, ...along(along(character.ride, shove, 1), up, -rise), 0);
}

/**
 * Before a step: gives its body the velocity of its ground, its weight and its grip, and pushes what the moves since
 * the last step, which had this `velocity`, have run into.
 */
export function bear(walk: Walk, work: ContactListScratch, ground: Touch | undefined, velocity: Vec2): void {
  const { state, character } = walk;
  const { bodies, settings } = state;
  const { body } = character;
  if (!ground || !bodies.isDynamic(ground.body)) {
    const shove = shoveOf(walk);
    character.ride = ground ? surfaceVelocity(state, ground) : [0, 0];
    setMotion(state, body, ...along(character.ride, shove, 1), 0);
  }
  // In the air, gravity is the game's.
  const weighs = !!ground && dot([settings.gravityX, settings.gravityY], walk.up) < 0;
  bodies.write(body, BodyField.GravityScale, +weighs);
  grip(walk);
  lean(walk, work, ground, velocity, walk.mass * gripSpeed(state));
}

/** Whether anything but its ground and the walls may move it in this step. */
export function isPushed(walk: Walk): boolean {
  const { bodies } = walk.state;
  const { body } = walk.character;
  return (
    magnitude(...shoveOf(walk)) + magnitude(...bodies.readPair(body, BodyField.ForceX)) > 0 ||
    (bodies.flags(body) & BodyFlag.Jointed) !== 0
  );
}

/**
 * After a step on static or kinematic ground, or in the air: keeps the shove that the solver has left it with. Returns
 * how far that has moved it, and whether it has left its ground. The walk is still where the step began.
 */
export function takeShove(walk: Walk, ground: Touch | undefined, wasPushed: boolean): [Vec2, boolean] {
  const { state, character } = walk;
  const { bodies, contacts, settings } = state;
  const { body, ride } = character;
  const least = LEAST_SHOVE * settings.unitsPerMeter;
  const isShoved =
    wasPushed ||
    contactsOf(state, body).some(
      (contact) =>
        !(contacts.flags(contact) & ContactFlag.Intangible) && walk.isDynamic(otherCollider(walk, contact)),
    );
  let shove = shoveOf(walk);
  let shift = along(along(bodies.position(body), walk.position, -1), ride, -settings.timeStep);
  const normal = ground?.footing;
  const isLaunched = isShoved && !!normal && dot(shove, normal) > settings.creepSpeed;
  if (normal && !isLaunched) {
    shove = along(shove, normal, -dot(shove, normal));
    shift = along(shift, normal, -dot(shift, normal));
  }
  if (!isShoved || magnitude(...shove) < least) shove = [0, 0];
  if (!isShoved || magnitude(...shift) < least * settings.timeStep) shift = [0, 0];
  // Not `setMotion`, which would keep it from sleeping.
  bodies.writePair(body, BodyField.VelocityX, ...along(ride, shove, 1));
  return [shift, isLaunched];
}

/** After a step on dynamic ground: follows the solver, as far as walls allow, and notes what is its ground's doing. */
export function followSolver(walk: Walk): void {
  const { state, character } = walk;
  const { bodies, settings } = state;
  walk.shove(along(bodies.position(character.body), walk.position, -1));
  walk.escape();
  const ground = walk.findGround();
  const velocity = bodies.readPair(character.body, BodyField.VelocityX);
  const surface: Vec2 = ground ? groundVelocity(state, ground) : [0, 0];
  const slips = !ground || magnitude(...along(velocity, surface, -1)) > settings.creepSpeed;
  character.ride = slips ? sharedPart(surface, velocity) : velocity;
}

/** As much of a surface's velocity as `velocity` has too. */
function sharedPart(surface: Vec2, velocity: Vec2): Vec2 {
  return along(ZERO, surface, clamp(dot(velocity, surface) / (dot(surface, surface) || 1), 0, 1));
}

/** The speed that a character's feet can give it in one step. */
export function gripSpeed({ settings }: State): number {
  const gravity =
    magnitude(settings.gravityX, settings.gravityY) || STANDARD_GRAVITY * settings.unitsPerMeter;
  return GRIP * gravity * settings.timeStep;
}

/** Sets the friction of all its contacts. It holds on any ground, carries what is on its head, and slides along the rest. */
function grip(walk: Walk): void {
  const { state, character, up } = walk;
  const { colliders, contacts } = state;
  const frictions = new Map<number, number>();
  for (const { collider, normal, footing } of walk.touches(state.settings.contactMargin)) {
    const slope = dot(normal, up);
    if (footing)
      frictions.set(collider, GRIP + Math.sqrt(Math.max(1 - slope * slope, 0)) / Math.max(slope, 0.01));
    else if (slope <= -OVERHEAD_COSINE)
      frictions.set(collider, colliders.data[collider * ColliderField.Size + ColliderField.Friction]);
  }
  for (const contact of contactsOf(state, character.body))
    contacts.edit(contact)[contact + Contact.Friction] = frictions.get(otherCollider(walk, contact)) ?? 0;
}

function otherCollider({ state: { contacts }, character }: Walk, contact: number): number {
  const isA = contacts.ints[contact + Contact.BodyA] === character.body;
  return contacts.ints[contact + (isA ? Contact.ColliderB : Contact.ColliderA)];
}
