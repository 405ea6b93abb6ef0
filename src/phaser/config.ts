import type * as Phaser from 'phaser';
import type { Vec2, Vec2Like, WorldOptions } from '../index.js';
import { checkObject, checkVector } from '../math/checks.js';
import type { BoundsOptions } from './bounds.js';

/** What `physics.carom` takes, in the config of a game or of a scene. */
export interface CaromConfig extends Omit<WorldOptions, 'gravity' | 'unitsPerMeter'> {
  /** In pixels a second squared, with y down. False is none. Default: `{ x: 0, y: 1000 }`, as in Matter. */
  gravity?: Vec2Like | { x?: number; y?: number } | false;
  /** The pixels in a metre, which set the size of every tolerance. Default: 32. */
  unitsPerMeter?: number;
  /** Walls around the game, or around this box. Default: false. */
  setBounds?: boolean | BoundsOptions;
  /** Draws the bodies and joints over the scene. Default: false. */
  debug?: boolean;
  /** The seconds that are simulated in one second. Default: 1. */
  timeScale?: number;
  /** Matter's name for `allowSleep`. */
  enableSleeping?: boolean;
}

/** `{ default: 'carom', carom: config }`, for `physics`. Phaser's types refuse that object if it is written in place. */
export function caromPhysics(config: CaromConfig = {}): { default: 'carom'; carom: CaromConfig } {
  return { default: 'carom', carom: checkObject(config, 'config') };
}

/** The game's config, and over it the scene's. */
export function findConfig({ sys }: Phaser.Scene): CaromConfig {
  const [ofGame, ofScene] = [sys.game.config.physics, sys.settings.physics] as { carom?: CaromConfig }[];
  return { ...ofGame?.carom, ...ofScene?.carom };
}

/** The part of a config that `new World` takes, and checks. */
export function toWorldOptions(config: CaromConfig): WorldOptions {
  const { setBounds, debug, timeScale, enableSleeping, gravity = [0, 1000], ...options } = config;
  return { unitsPerMeter: 32, allowSleep: enableSleeping, ...options, gravity: readGravity(gravity) };
}

function readGravity(gravity: CaromConfig['gravity']): Vec2 {
  if (gravity === false) return [0, 0];
  const isRecord = typeof gravity === 'object' && gravity !== null && !('length' in gravity);
  return checkVector(isRecord ? [gravity.x ?? 0, gravity.y ?? 0] : gravity, 'gravity');
}
