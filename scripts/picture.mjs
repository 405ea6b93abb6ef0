/** Draws the README's picture from the examples. Run `npm run build` first. */
import { writeFileSync } from 'node:fs';
import { scenes } from '../examples/index.js';
import { drawPicture } from '../examples/support/picture.js';
import { play, startScene } from '../examples/support/scene.js';

/** The scenes to show, and how many seconds into each. */
const MOMENTS = { bouncing: 3, ricochet: 2.1, guards: 2.7, ragdolls: 3.4, car: 2.6, billiards: 1.8 };

const runs = Object.entries(MOMENTS).map(([name, seconds]) => play(startScene(scenes[name]), seconds));
writeFileSync(new URL('../docs/picture.svg', import.meta.url), drawPicture(runs, 3));
