// Writes the fixtures of the present snapshot format: a whole snapshot, and a delta against it. Once a format is
// released, they never change.
import { writeFileSync } from 'node:fs';
import { Polygon, Rectangle } from 'carom';
import { buildSmallWorld } from '../test/dynamics/snapshots/small-world.js';

const world = buildSmallWorld();
const vertices = [
  [0, 0],
  [2, 0],
  [0, 1],
];
const shape = [new Rectangle({ width: 2, height: 1, radius: 0.25 }), new Polygon({ vertices, radius: 0.5 })];
const rounded = world.createBody({ shape, position: [-15, 9], velocity: [1, 2], sleepSpeed: 0.25, tag: -7 });
rounded.colliders[1].tag = 0xffff_ffff;
world.joints[0].tag = 3;
const base = world.snapshot();

world.getBody(2).remove();
rounded.position = [-16, 8];
world.createBody({ type: 'static', shape, position: [15, 9], tag: 8 });
const delta = world.snapshot({ base });

const version = Buffer.from(base).readUInt32LE(4);
for (const [suffix, bytes] of [
  ['', base],
  ['-delta', delta],
]) {
  const file = new URL(`../test/dynamics/snapshots/format-${version}${suffix}.bin`, import.meta.url);
  writeFileSync(file, bytes, { flag: 'wx' });
}
