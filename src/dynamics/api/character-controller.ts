import {
  checkBoolean,
  checkDirection,
  checkNonNegative,
  checkOptions,
  checkRange,
  checkVector,
  refuse,
} from '../../math/checks.js';
import { magnitude, type Vec2, type Vec2Like } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { moveCharacter } from '../character/move.js';
import { groundVelocity } from '../character/ground.js';
import { canMove, upOf } from '../character/probe.js';
import { Walk } from '../character/walk.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { CharacterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { Body } from './body.js';
import { announceBody } from './body-changes.js';
import { attachCharacter, characterFilterOf } from './character-stages.js';
import { createBody } from './create-body.js';
import { pickFields, Printable } from './printable.js';
import { type BodyHit, checkFilter, makeBodyHit, type QueryFilter } from './query-filter.js';
import { contactListScratch, probeScratch } from './workspace.js';
import { coreOf, type World } from './world.js';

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
  /** In kilograms. With it, it has weight, pushes no harder than that, and can be shoved. Default: none. */
  mass?: number;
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
  /** Of the surface under it, or zero. The ground carries it without your help: add this only to a jump. */
  groundVelocity: Vec2;
  /** Whether it is inside static or kinematic bodies, with no way out. */
  crushed: boolean;
  /** The velocity that blows have given one with `mass`, relative to its ground. Steps move it by that. */
  shove: Vec2;
  /** The colliders that are shoving it, and then those that were in its way, once each, in the order in which it met them. */
  hits: BodyHit[];
}

/** The keys that `new CharacterController` takes. */
export const KEYS = [
  'shape',
  'position',
  'up',
  'maxSlope',
  'stepHeight',
  'snapDistance',
  'maxPushMass',
  'mass',
  'filter',
];

/** A shape that goes where you send it and slides along what is in the way. It has no gravity of its own. */
export class CharacterController extends Printable {
  /** The body that stands for it in queries, contacts and events. It is kinematic, or dynamic if it has `mass`. */
  readonly body: Body;
  /** @internal */
  readonly filterTest: QueryFilter['test'];
  private ownRecord!: CharacterRecord;

  constructor(world: World, options: CharacterOptions) {
    super();
    const core = coreOf(world);
    const { state } = core;
    const { shape, position, up, mass, filter } = checkOptions(options, 'options', KEYS);
    const { innerRadius } = state.colliders.table.find(checkShape(shape, 'shape'));
    if (innerRadius === 0) refuse(shape, 'shape', 'a Circle, Rectangle, Polygon or Capsule');
    const { maxSlope = Math.PI / 4, stepHeight = innerRadius / 2, maxPushMass = Infinity } = options;
    checkNonNegative(stepHeight, 'stepHeight');
    const { snapDistance = Math.max(stepHeight, innerRadius / 2) } = options;
    checkNonNegative(snapDistance, 'snapDistance');
    checkRange(maxSlope, 'maxSlope', 0, Math.PI / 2);
    checkRange(maxPushMass, 'maxPushMass', 0, Infinity);
    if (mass !== undefined) checkRange(mass, 'mass', MIN_MASS, MAX_MASS);
    const fixedUp = up === undefined ? null : checkDirection(up, 'up');
    const checked = checkFilter(state, filter);
    this.filterTest = checked.test;
    this.body = createBody(core, { type: 'kinematic', shape, position, allowSleep: false });
    this.standFor({
      body: this.body.slot,
      up: fixedUp,
      maxSlope,
      stepHeight,
      snapDistance,
      maxPushMass,
      filter: checked.record,
      requestedMove: [0, 0],
      carrier: NONE,
      hasMass: false,
      ride: [0, 0],
      lag: 0,
      effort: 0,
    });
    state.characters.set(this.body.slot, this.ownRecord);
    this.mass = mass;
    announceBody(core, 'bodyAdded', this.body);
  }

  /** The steepest ground, in radians. */
  get maxSlope(): number {
    return this.ownRecord.maxSlope;
  }

  /** The highest ledge that it walks up. */
  get stepHeight(): number {
    return this.ownRecord.stepHeight;
  }

  /** How far it follows ground that drops away. */
  get snapDistance(): number {
    return this.ownRecord.snapDistance;
  }

  /** The heaviest dynamic body that it pushes, in kilograms. */
  get maxPushMass(): number {
    return this.ownRecord.maxPushMass;
  }

  /** In kilograms, or undefined if it has none. */
  get mass(): number | undefined {
    return this.ownRecord.hasMass ? this.body.mass : undefined;
  }
  set mass(value: number | null | undefined) {
    const { body, ownRecord: record } = this;
    const hasMass = value != null;
    if (hasMass) checkRange(value, 'mass', MIN_MASS, MAX_MASS);
    body.edit();
    if (hasMass !== record.hasMass) {
      body.type = hasMass ? 'dynamic' : 'kinematic';
      body.fixedRotation = body.allowSleep = record.hasMass = hasMass;
      body.gravityScale = +!hasMass;
      body.velocity = record.ride = [0, 0];
      record.lag = record.effort = 0;
    }
    if (hasMass && value !== body.mass) body.mass = value;
  }

  /** Of its origin. A move changes it at once. Assigning teleports it. */
  get position(): Vec2 {
    return this.body.position;
  }
  set position(value: Vec2Like) {
    this.body.position = value;
    this.body.velocity = this.ownRecord.ride = [0, 0];
  }

  /** The unit vector that it takes for up, or null if there is none. */
  get up(): Vec2 | null {
    return upOf(this.ownRecord, this.body.sim.settings);
  }

  /** Whether it, or its body, has been removed. */
  get removed(): boolean {
    return this.body.sim.characters.get(this.body.slot) !== this.ownRecord;
  }

  /** Moves at once, as far as it can. With `dropThrough`, one-way colliders do not stop it. */
  move(translation: Vec2Like, options: { dropThrough?: boolean } = {}): CharacterMove {
    const { body } = this;
    const wanted = checkVector(translation, 'translation');
    const { dropThrough = false } = checkOptions(options, 'options', ['dropThrough']);
    checkBoolean(dropThrough, 'dropThrough');
    const state = body.edit();
    if (!canMove(state, this.ownRecord)) {
      throw new TypeError(`move needs body ${body.id} to be kinematic, and to have a collider`);
    }

    const core = body.worldCore;
    const walk = new Walk(state, this.ownRecord, probeScratch, characterFilterOf(core));
    const outcome = moveCharacter(walk, contactListScratch, {
      translation: wanted,
      dropThrough,
      isInStep: core.isInStep,
    });
    const { ground } = outcome;
    return {
      translation: outcome.translation,
      grounded: !!ground,
      groundNormal: ground?.footing ?? null,
      groundBody: ground ? core.bodies.at(ground.body) : null,
      groundVelocity: ground ? groundVelocity(state, ground) : [0, 0],
      crushed: outcome.crushed,
      shove: outcome.shove,
      hits: outcome.hits.map(([{ collider, point, normal }, distance]) => {
        const fraction = Math.min(distance / magnitude(...wanted) || 0, 1);
        return makeBodyHit(core.colliders.at(collider), point, normal, distance, fraction);
      }),
    };
  }

  /** Takes it and its body out of the world. Safe twice, and in any handler. */
  remove(): void {
    this.body.remove();
  }

  toJSON(): Record<string, unknown> {
    return pickFields<CharacterController>(this, 'body', 'position', 'up', 'maxSlope', 'stepHeight');
  }

  /** @internal Makes it stand for a record of its body. */
  standFor(record: CharacterRecord): void {
    attachCharacter(this, (this.ownRecord = record));
  }
}

/** A handle, as yet with no record, for a character that a snapshot has brought. */
export function blankCharacter(body: Body): CharacterController {
  return Object.assign(Object.create(CharacterController.prototype) as CharacterController, { body });
}
