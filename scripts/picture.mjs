/** Draws the README's picture from the examples. Run `npm run build` first. */
import { writeFileSync } from 'node:fs';
import 'tsx';

const { scenes } = await import('../examples/index.ts');
const { drawPicture } = await import('../examples/support/picture.ts');
const { play, startScene } = await import('../examples/support/scene.ts');

/** The scenes to show, how many seconds into each, and where it is tapped first. */
const MOMENTS = [
  ['bouncing', 3],
  ['ricochet', 2.1],
  ['guards', 2.7],
  ['ragdolls', 3.4],
  ['car', 2.6],
  ['billiards', 1, [0.9, 0.004]],
];

const runs = MOMENTS.map(([name, seconds, point]) => {
  const run = startScene(scenes[name]);
  if (point) run.tap(point);
  return play(run, seconds);
});
writeFileSync(new URL('../docs/picture.svg', import.meta.url), drawPicture(runs, 3));
