// A scene as its file has it. docs/scenes.md describes the format.
import type {
  BodyOptions,
  CharacterOptions,
  ColliderOptions,
  JointOptions,
  MassData,
  RaycasterOptions,
  ShapeType,
  Vec2Like,
  WorldOptions,
} from '../index.js';

/** A level, as plain JSON. */
export interface Scene {
  /** Of the format. */
  version: number;
  /** The options of `new World`. */
  world?: Omit<WorldOptions, 'backend' | 'loadTolerance'> & { loadTolerance?: SceneLimit };
  /** Oldest first. `world.bodies` has the same order. */
  bodies: SceneBody[];
  /** Oldest first. `world.joints` has the same order. */
  joints?: SceneJoint[];
  /** Oldest first. `world.raycasters` has the same order. */
  raycasters?: SceneRaycaster[];
}

/** What other entries of the scene call a body or a joint. It means nothing outside the file. */
export type SceneId = string | number;

/** A number that may be infinite, which JSON can only say in a string. */
export type SceneLimit = number | 'Infinity' | '-Infinity';

/** A shape's `type`, and the options of its constructor. */
export interface SceneShape {
  type: ShapeType;
  [option: string]: unknown;
}

/** An entry of `colliders`, as `createBody` takes it. */
export interface SceneCollider extends Omit<ColliderOptions, 'hitThreshold'> {
  shape: SceneShape | SceneShape[];
  hitThreshold?: SceneLimit;
  userData?: unknown;
}

/** The options of `createBody`, and what can only be set on a body afterwards. */
export interface SceneBody
  extends Omit<BodyOptions, keyof SceneCollider | 'colliders'>, Partial<SceneCollider> {
  id?: SceneId;
  colliders?: SceneCollider[];
  /** What `setMassData` takes. Default: from the colliders. */
  customMass?: MassData;
  /** Default: true. */
  enabled?: boolean;
  /** Default: true. */
  awake?: boolean;
  /** Makes it the body of a character. */
  controller?: SceneController;
}

/** The options of a `CharacterController`. Its shape and position are those of its body. */
export interface SceneController extends Omit<
  CharacterOptions,
  'shape' | 'position' | 'filter' | 'maxPushMass'
> {
  maxPushMass?: SceneLimit;
  filter?: SceneFilter;
}

/** The options of `createJoint`, with ids for its bodies and joints, and where it stands if not at rest. */
export interface SceneJoint {
  id?: SceneId;
  type: JointOptions['type'];
  bodyA?: SceneId;
  bodyB?: SceneId;
  /** In the world. In place of `anchor`, these two say where each body holds a joint that has slid or stretched. */
  anchorA?: Vec2Like;
  anchorB?: Vec2Like;
  /** How far B has turned from the rest pose of a revolute, prismatic or weld joint, in radians. Default: 0. */
  angle?: number;
  /** The sum of coordinates that a gear keeps. Default: what they come to. */
  offset?: number;
  [option: string]: unknown;
}

/** The body and the options of `createRaycaster`. */
export interface SceneRaycaster extends Omit<RaycasterOptions, 'maxDistance' | 'filter'> {
  body: SceneId;
  maxDistance: SceneLimit;
  filter?: SceneFilter;
}

/** A `QueryFilter`, with ids for its bodies. */
export interface SceneFilter {
  mask?: number;
  ignore?: SceneId | SceneId[];
  sensors?: boolean;
}
