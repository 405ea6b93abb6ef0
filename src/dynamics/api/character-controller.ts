import {
  checkBoolean,
  checkDirection,
  checkNonNegative,
  checkOptions,
  checkRange,
  checkVector,
  refuse,
} from '../../math/checks.js';
import { magnitude, normalize, type Vec2, type Vec2Like } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { BodyField } from '../state/body-store.js';
import type { Body } from './body.js';
import { setMotion } from '../bodies/push.js';
import { tripSensor } from '../contacts/sensors.js';
import { type BodyHit, makeBodyHit } from '../queries/collider-candidates.js';
import { type CheckedFilter, checkFilter, type QueryFilter } from './query-filter.js';
import { World } from './world.js';
import { along, dot, type Touch } from '../character/probe.js';
import { beltOf, drawFrom, put, shiftOf } from '../character/platforms.js';
import { isLoose, Walk } from '../character/walk.js';

/** What `new CharacterController` takes. Lengths are in the world's units. */
export interface CharacterOptions {
  /** Any shape but a segment. It is copied, and its placement is its offset from `position`. */
  shape: Shape;
  /** Default: `[0, 0]`. */
  position?: Vec2Like;
  /** Default: against gravity. With no gravity either, nothing is ground and it slides along everything. */
  up?: Vec2Like;
  /** The steepest ground, in radians. Default: π / 4. */
  maxSlope?: number;
  /** The highest ledge that it walks up. Default: a quarter of the shape's lesser width. */
  stepHeight?: number;
  /** How far it follows ground that drops away. Default: that same quarter, or `stepHeight` if more. */
  snapDistance?: number;
  /** Heavier dynamic bodies stop it as walls do. In kilograms. Default: Infinity. */
  maxPushMass?: number;
  /** Leaves colliders out of what stops it. It has no say in which sensors it trips. */
  filter?: Omit<QueryFilter, 'sensors'>;
}

/** What came of a move. */
export interface CharacterMove {
  /** How far it really went. */
  translation: Vec2;
  grounded: boolean;
  groundNormal: Vec2 | null;
  groundBody: Body | null;
  /** Of the surface under it, or zero. It rides by itself: add this only to a jump. */
  groundVelocity: Vec2;
  /** Whether it is inside static or kinematic bodies, with no way out. */
  crushed: boolean;
  /** The colliders that were in its way, once each, in the order in which it met them. */
  hits: BodyHit[];
}

const KEYS = ['shape', 'position', 'up', 'maxSlope', 'stepHeight', 'snapDistance', 'maxPushMass', 'filter'];

/** A surface within 18° of square to a push stops it. */
const BLOCKING_COSINE = 0.95;

/** A shape that goes where you send it and slides along what is in the way. It has no gravity of its own. */
export class CharacterController {
  /** The kinematic body that stands for it in queries, contacts and events. */
  readonly body: Body;
  /** The steepest ground, in radians. */
  readonly maxSlope: number;
  /** The highest ledge that it walks up. */
  readonly stepHeight: number;
  /** How far it follows ground that drops away. */
  readonly snapDistance: number;
  /** The heaviest dynamic body that it pushes, in kilograms. */
  readonly maxPushMass: number;
  /** @internal Null while `up` follows gravity. */
  readonly fixedUp: Readonly<Vec2> | null;
  /** @internal */
  readonly filter: CheckedFilter;
  /** @internal The sum of the moves asked for since the last step. It gives the speed of a push. */
  wish: Vec2 = [0, 0];
  /** @internal The dynamic body that it stands on in this step. */
  carrier: Body | undefined = undefined;

  constructor(world: World, options: CharacterOptions) {
    if (!(world instanceof World)) refuse(world, 'world', 'a World');
    const { sim } = world;
    const { shape, position, up, filter } = checkOptions(options, 'options', KEYS);
    const { innerRadius } = sim.colliders.table.find(checkShape(shape, 'shape'));
    if (innerRadius === 0) refuse(shape, 'shape', 'a Circle, Rectangle, Polygon or Capsule');
    const { maxSlope = Math.PI / 4, stepHeight = innerRadius / 2, maxPushMass = Infinity } = options;
    this.stepHeight = checkNonNegative(stepHeight, 'stepHeight');
    const { snapDistance = Math.max(stepHeight, innerRadius / 2) } = options;
    this.snapDistance = checkNonNegative(snapDistance, 'snapDistance');
    this.maxSlope = checkRange(maxSlope, 'maxSlope', 0, Math.PI / 2);
    this.maxPushMass = checkRange(maxPushMass, 'maxPushMass', 0, Infinity);
    this.fixedUp = up === undefined ? null : checkDirection(up, 'up');
    this.filter = checkFilter(sim, filter);
    this.body = world.createBody({ type: 'kinematic', shape, position, allowSleep: false });
    sim.characters.set(this.body, this);
  }

  /** Of its origin. A move changes it at once. Assigning teleports it. */
  get position(): Readonly<Vec2> {
    return this.body.position;
  }
  set position(value: Vec2Like) {
    this.body.position = value;
    this.body.velocity = [0, 0];
  }

  /** The unit vector that it takes for up, or null if there is none. */
  get up(): Readonly<Vec2> | null {
    const { gravityX, gravityY } = this.body.sim.settings;
    if (this.fixedUp) return [...this.fixedUp];
    return gravityX === 0 && gravityY === 0 ? null : normalize([0 - gravityX, 0 - gravityY]);
  }

  /** Whether it, or its body, has been removed. */
  get removed(): boolean {
    return this.body.sim.characters.get(this.body) !== this;
  }

  /** Moves at once, as far as it can. With `dropThrough`, one-way colliders do not stop it. */
  move(translation: Vec2Like, options: { dropThrough?: boolean } = {}): CharacterMove {
    const { body } = this;
    const wanted = checkVector(translation, 'translation');
    const { dropThrough = false } = checkOptions(options, 'options', ['dropThrough']);
    checkBoolean(dropThrough, 'dropThrough');
    const sim = body.edit();
    if (body.type !== 'kinematic' || body.colliderList.length === 0) {
      throw new TypeError(`move needs body ${body.id} to be kinematic, and to have a collider`);
    }

    const walk = new Walk(this);
    const start = walk.position;
    const { crushed, ground, sensors } = sim.whileLocked(() => {
      const crushed = walk.escape();
      walk.met.clear();
      const isOnPlatform = dropThrough && walk.findGround()?.collider.oneWay;
      if (dropThrough) walk.choice = (collider) => !collider.oneWay;
      // Once it is this far in, the platform lets it go, however short the move.
      if (isOnPlatform) walk.advance(along([0, 0], walk.up, -1.5 * sim.settings.contactMargin));
      const ground = walk.travel(wanted);
      return { crushed, ground, sensors: body.enabled ? walk.listSensors() : [] };
    });

    const moved = along(walk.position, start, -1);
    // Only a move within a step has a span of time to be spread over. Any other shows at once.
    if (!sim.isInStep) {
      drawFrom(body, along([body.read(BodyField.PreviousX), body.read(BodyField.PreviousY)], moved, 1));
    }
    put(body, walk.position);
    for (const sensor of sensors) tripSensor(sim, sensor.slot, walk.collider.slot);
    this.wish = along(this.wish, wanted, 1);
    const hits = [...walk.met.values()].map(([touch, position]) => {
      this.push(touch, walk);
      const distance = magnitude(...along(position, start, -1));
      const fraction = Math.min(distance / magnitude(...wanted) || 0, 1);
      return makeBodyHit(touch.collider, touch.point, touch.normal, distance, fraction);
    });
    return {
      translation: moved,
      grounded: !!ground,
      groundNormal: ground?.footing ?? null,
      groundBody: ground?.collider.body ?? null,
      groundVelocity: ground ? velocityOf(ground) : [0, 0],
      crushed,
      hits,
    };
  }

  /** Takes it and its body out of the world. Safe twice, and in any handler. */
  remove(): void {
    this.body.remove();
  }

  /** Brings a loose body up to its own speed. The push is level and through the centre, so that a crate does not tip. */
  private push({ collider, normal, footing }: Touch, { up, sim }: Walk): void {
    const { body } = collider;
    if (footing || !isLoose(collider) || body.mass > this.maxPushMass) return;
    const away = normalize(along(normal, up, -Math.max(dot(normal, up), 0)));
    const velocity = along(this.body.velocity, this.wish, 1 / sim.settings.timeStep);
    const closing = dot(along(body.velocity, velocity, -1), away);
    // Ramming a crate that is against a wall would only wedge it in.
    const isBlocked = body
      .getContacts()
      .some((other) => !isLoose(other.colliderB) && dot(other.normal, away) > BLOCKING_COSINE);
    if (closing > 0 && !isBlocked)
      setMotion(sim, body.slot, ...along(body.velocity, away, -closing), body.angularVelocity);
  }
}

function velocityOf(ground: Touch): Vec2 {
  const { body } = ground.collider;
  const { sim, slot } = body;
  // A body that `moveTo` drives stands still between steps.
  return sim.bodies.isMoving(slot)
    ? along(beltOf(ground), body.getVelocityAt(ground.point), 1)
    : along(beltOf(ground), shiftOf(body, ground.point), 1 / sim.settings.timeStep);
}
