// Writes the fixture of the present snapshot format. Once a format is released, its fixture never changes.
import { writeFileSync } from 'node:fs';
import { buildSmallWorld } from '../test/dynamics/snapshots/small-world.js';

const bytes = buildSmallWorld().snapshot();
const version = Buffer.from(bytes).readUInt32LE(4);
const file = new URL(`../test/dynamics/snapshots/format-${version}.bin`, import.meta.url);
writeFileSync(file, bytes, { flag: 'wx' });
