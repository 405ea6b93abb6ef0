/**
 * carom as the physics of Phaser 3.90 and 4, in pixels and seconds. Importing it lets a game name `'carom'` as
 * its physics.
 *
 * @module carom/phaser
 */
import * as Phaser from 'phaser';
import { CaromPlugin } from './phaser/plugin.js';

export type { CaromBody, GameObjectBody } from './phaser/body.js';
export type { CaromBodyOptions } from './phaser/body-options.js';
export type { BodyVector } from './phaser/body-vector.js';
export type { BoundsOptions } from './phaser/bounds.js';
export type { CaromCollider, ColliderCallback, ColliderTarget, Party } from './phaser/collider.js';
export { type CaromConfig, caromPhysics } from './phaser/config.js';
export type { ConstraintOptions } from './phaser/constraints.js';
export type {
  CaromCharacter,
  CaromCharacterOptions,
  CaromFactory,
  Constraint,
  Frame,
} from './phaser/factory.js';
export { CaromImage, type CaromObject, CaromSprite, type TextureSource } from './phaser/game-objects.js';
export type { CaromGroup, CaromGroupConfig, GroupSource, MemberSettings } from './phaser/groups.js';
export type { BodyMethods, BodySource } from './phaser/methods.js';
export type { MouseSpring, MouseSpringOptions } from './phaser/mouse-spring.js';
export type { CollisionEvent, CollisionPair } from './phaser/pairs.js';
export type { ShapeConfig, ShapeName, ShapeSource } from './phaser/shapes.js';
export type { Sides } from './phaser/sides.js';
export type { Layer } from './phaser/tile-layer.js';
export type { CaromWorld, MatterEvents, MatterHandler, PairFilter } from './phaser/world.js';
export { CaromPlugin };

// Phaser looks for the physics 'carom' under this key. Without the last argument it leaves `scene.carom` unset.
Phaser.Plugins.PluginCache.register('CaromPhysics', CaromPlugin, 'carom', true);
