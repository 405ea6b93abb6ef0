// One call of a character's `move`.
import { magnitude, normalize, type Vec2 } from '../../math/vector.js';
import { setMotion } from '../bodies/push.js';
import { tripSensor } from '../contacts/sensors.js';
import { type ContactListScratch, listContacts } from '../queries/list-contacts.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { drawFrom, placeCharacter } from './platforms.js';
import { along, dot, type Touch } from './probe.js';
import type { Walk } from './walk.js';

/** A surface within 18° of square to a push stops it. */
const BLOCKING_COSINE = 0.95;

/** What a move is asked to do. */
export interface MoveRequest {
  readonly translation: Vec2;
  /** Whether one-way colliders let it pass. */
  readonly dropThrough: boolean;
  /** Whether interpolation spreads it over the step in whose handler it is made. Any other move shows at once. */
  readonly isInStep: boolean;
}

/** What came of a move. */
export interface MoveOutcome {
  readonly translation: Vec2;
  readonly ground: Touch | undefined;
  readonly crushed: boolean;
  /** The first touch with each collider in its way, and how far it had come by then. */
  readonly hits: readonly (readonly [Touch, distance: number])[];
}

/** Moves a character, trips sensors and pushes dynamic bodies. If the user's filter throws, nothing has changed. */
export function moveCharacter(
  walk: Walk,
  work: ContactListScratch,
  { translation, dropThrough, isInStep }: MoveRequest,
): MoveOutcome {
  const { state, character, position: start } = walk;
  const { bodies, colliders, settings } = state;
  const { body } = character;
  const crushed = walk.escape();
  walk.met.clear();
  if (dropThrough) {
    const platform = walk.findGround();
    walk.choice = (collider) => !colliders.isOneWay(collider);
    // Once it is this far in, the platform lets it go, however short the move.
    if (platform && colliders.isOneWay(platform.collider))
      walk.advance(along([0, 0], walk.up, -1.5 * settings.contactMargin));
  }
  const ground = walk.travel(translation);
  const sensors = bodies.flags(body) & BodyFlag.Disabled ? [] : walk.listSensors();

  const moved = along(walk.position, start, -1);
  if (!isInStep) drawFrom(state, body, along(bodies.readPair(body, BodyField.PreviousX), moved, 1));
  placeCharacter(state, body, walk.position);
  for (const sensor of sensors) tripSensor(state, sensor, walk.collider);
  character.requestedMove = along(character.requestedMove, translation, 1);
  const hits = [...walk.met.values()].map(([touch, position]) => {
    push(walk, work, touch);
    return [touch, magnitude(...along(position, start, -1))] as const;
  });
  return { translation: moved, ground, crushed, hits };
}

/** Brings a dynamic body up to the character's speed. The push is level and through the centre, so that a crate does not tip. */
function push(walk: Walk, work: ContactListScratch, { body, normal, footing }: Touch): void {
  const { state, character, up } = walk;
  const { bodies, settings } = state;
  if (footing || !bodies.isDynamic(body) || bodies.read(body, BodyField.Mass) > character.maxPushMass) return;
  const away = normalize(along(normal, up, -Math.max(dot(normal, up), 0)));
  const own = along(
    bodies.readPair(character.body, BodyField.VelocityX),
    character.requestedMove,
    1 / settings.timeStep,
  );
  const velocity = along([0, 0], bodies.readPair(body, BodyField.VelocityX), 1);
  const closing = dot(along(velocity, own, -1), away);
  // Ramming a crate that is against a wall would only wedge it in.
  const isBlocked = listContacts(state, work, body).some(
    (other) => !walk.isDynamic(other.colliderB) && dot(other.normal, away) > BLOCKING_COSINE,
  );
  if (closing > 0 && !isBlocked)
    setMotion(state, body, ...along(velocity, away, -closing), bodies.read(body, BodyField.Spin));
}
