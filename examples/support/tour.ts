/** `npm start`: simulates four of the examples, says what happened, and draws them. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import bouncing from '../bouncing.js';
import guards from '../guards.js';
import pyramid from '../pyramid.js';
import ricochet from '../ricochet.js';
import { drawPicture } from './picture.js';
import { describeFigures, play, startScene } from './scene.js';

const TOUR = [
  { scene: pyramid, seconds: 2 },
  { scene: bouncing, seconds: 10 },
  { scene: ricochet, seconds: 10 },
  { scene: guards, seconds: 10 },
];

const runs = TOUR.map(({ scene, seconds }) => {
  const run = startScene(scene);
  const began = performance.now();
  play(run, seconds);
  const elapsed = performance.now() - began;

  const { stepCount, backend } = run.world;
  console.log(`${scene.title}
  ${scene.summary}
  ${describeFigures(run)}
  ${seconds} s simulated in ${elapsed.toFixed(0)} ms: ${(elapsed / stepCount).toFixed(2)} ms a step, warm-up included, on the ${backend} back end
`);
  return run;
});

const picture = new URL('../../build/start.svg', import.meta.url);
mkdirSync(new URL('.', picture), { recursive: true });
writeFileSync(picture, drawPicture(runs, 2));
console.log(`A picture of all four is in ${relative('.', fileURLToPath(picture))}.`);
console.log('To play with these and more, run: npm run playground');
