// Arcade's groups, whose config also says how their members move.
import * as Phaser from 'phaser';
import { checkBoolean, checkNonNegative, checkNumber, checkObject, checkPositive } from '../math/checks.js';
import { type CaromBodyOptions, planBody } from './body-options.js';
import { type CaromObject, checkPlaced } from './game-objects.js';
import type { CaromWorld } from './world.js';

type GameObject = Phaser.GameObjects.GameObject;

/** The options of Arcade's groups. Those that are given are set on each member as it joins, also if it has a body. */
export interface MemberSettings {
  allowGravity?: boolean;
  allowRotation?: boolean;
  immovable?: boolean;
  enable?: boolean;
  /** A body has one bounce, which is the greater of these. */
  bounceX?: number;
  bounceY?: number;
  /** In pixels a second. */
  velocityX?: number;
  velocityY?: number;
  /** In radians a second. */
  angularVelocity?: number;
  /** In kilograms. */
  mass?: number;
}

/** What Phaser's groups take, and the options of Arcade's. */
export type CaromGroupConfig = Phaser.Types.GameObjects.Group.GroupConfig &
  Partial<Phaser.Types.GameObjects.Group.GroupCreateConfig> &
  MemberSettings;

/** A config, several of them, or the first members. */
export type GroupSource = CaromGroupConfig | CaromGroupConfig[] | Phaser.GameObjects.GameObject[];

/** A group whose members have bodies. */
export class CaromGroup extends Phaser.GameObjects.Group {
  /** Of every member, in pixels a second. Each has `step` more than the one before. */
  setVelocity(x: number, y = x, step = 0): this {
    checkNumber(y, 'y');
    return this.setVelocityX(x, step).setVelocityY(y, step);
  }

  setVelocityX(x: number, step = 0): this {
    (this.getChildren() as CaromObject[]).forEach((member, i) => member.setVelocityX(x + i * step));
    return this;
  }

  setVelocityY(y: number, step = 0): this {
    (this.getChildren() as CaromObject[]).forEach((member, i) => member.setVelocityY(y + i * step));
    return this;
  }
}

const CHECKS: Record<keyof MemberSettings, (value: never, name: string) => unknown> = {
  allowGravity: checkBoolean,
  allowRotation: checkBoolean,
  immovable: checkBoolean,
  enable: checkBoolean,
  bounceX: checkNonNegative,
  bounceY: checkNonNegative,
  velocityX: checkNumber,
  velocityY: checkNumber,
  angularVelocity: checkNumber,
  mass: checkPositive,
};

/** The other options of Arcade's groups, which Phaser's would pass over in silence, with what to use. */
const REFUSED: [key: RegExp, advice: string][] = [
  [/^(collideWorldBounds|customBoundsRectangle)$/, 'this.carom.setBounds() makes walls for all bodies'],
  [/^(drag[XY]|angularDrag|useDamping)$/, "give add.group's second argument a damping or a groundFriction"],
  [/^gravity[XY]$/, "give add.group's second argument a gravityScale"],
  [/^friction[XY]$/, "give add.group's second argument a friction"],
  [/^(acceleration[XY]|angularAcceleration)$/, 'apply a force in update'],
  [/^max(Speed|Velocity[XY])$/, 'limit the velocity in update'],
];

/** Adds a group to the world's scene. Arcade's options may be in `source` or in `options`. */
export function createGroup(
  world: CaromWorld,
  source: GroupSource,
  options: CaromBodyOptions & MemberSettings,
): CaromGroup {
  const items: object[] = Array.isArray(source) ? source : [checkObject(source, 'config')];
  const isOfMembers = items[0] instanceof Phaser.GameObjects.GameObject;
  const members = isOfMembers ? items.map(checkPlaced) : [];
  const [config = {}, ...moreConfigs] = isOfMembers ? [] : items.map((item) => checkObject(item, 'config'));
  const settings = readSettings({ ...config, ...options });
  const ofBodies = Object.fromEntries(Object.entries(options).filter(([key]) => !(key in CHECKS)));
  // A body that is made and removed at once checks the options, before there is a member to lose.
  world.makeBody(planBody(ofBodies, { width: 32, height: 32 }, world.unitsPerMeter), 0, 0).remove();

  const { scene } = world;
  const internalCreateCallback = (member: GameObject): void =>
    applySettings(scene.carom.add.existing(member, member.body ? undefined : ofBodies), settings);
  const group = new CaromGroup(scene, { ...config, internalCreateCallback } as CaromGroupConfig);
  for (const more of moreConfigs)
    group.createMultiple(more as Phaser.Types.GameObjects.Group.GroupCreateConfig);
  return scene.sys.add.existing(group.addMultiple(members));
}

function readSettings(given: object): MemberSettings {
  for (const [key, value] of Object.entries(given)) {
    const advice = value && REFUSED.find(([pattern]) => pattern.test(key))?.[1];
    if (advice) throw new TypeError(`A group has no option '${key}': ${advice}`);
    if (value !== undefined) CHECKS[key as keyof MemberSettings]?.(value as never, key);
  }
  return given;
}

function applySettings(member: CaromObject, settings: MemberSettings): void {
  const { allowGravity, allowRotation, immovable, enable, bounceX, bounceY } = settings;
  const { velocityX, velocityY, angularVelocity, mass } = settings;
  if (allowGravity !== undefined) member.setAllowGravity(allowGravity);
  if (allowRotation === false) member.setFixedRotation();
  if (mass !== undefined) member.setMass(mass);
  if (immovable) member.setImmovable();
  if (bounceX !== undefined || bounceY !== undefined) member.setBounce(Math.max(bounceX ?? 0, bounceY ?? 0));
  if (velocityX !== undefined) member.setVelocityX(velocityX);
  if (velocityY !== undefined) member.setVelocityY(velocityY);
  if (angularVelocity !== undefined) member.setAngularVelocity(angularVelocity);
  if (enable === false) member.body.enabled = false;
}
