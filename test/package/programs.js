// A user's project: one first program, loaded in every way. Each way reports the same text.

const NAMES = '{ Circle, Rectangle, World }';

const FIRST_PROGRAM = `
const world = new World();
world.createBody({ type: 'static', shape: new Rectangle({ width: 20, height: 1 }) });
const ball = world.createBody({ shape: new Circle({ radius: 0.5 }), position: [0, 5] });
for (let i = 0; i < 180; i++) world.step();
const report = [ball.y.toFixed(1), world.backend, toSVG(world).includes('<circle'), typeof createCanvasDrawer].join();
`;

/** The ball rests on the floor, the SIMD kernel ran, and the two lesser entries work with the main one. */
export const EXPECTED_REPORT = '1.0,simd,true,function';

const IMPORTED = `
import ${NAMES} from 'carom';
import { createCanvasDrawer } from 'carom/canvas';
import { toSVG } from 'carom/svg';
${FIRST_PROGRAM}`;

const REQUIRED = `
const ${NAMES} = require('carom');
const { createCanvasDrawer } = require('carom/canvas');
const { toSVG } = require('carom/svg');
${FIRST_PROGRAM}`;

const GLOBAL = `const ${NAMES} = carom, { createCanvasDrawer, toSVG } = carom;${FIRST_PROGRAM}`;

// Were the types missing or `any`, the expected error would not come, and that is an error itself.
const TYPED = `${IMPORTED}
// @ts-expect-error
world.createBody({ restitusion: 1 });
// @ts-expect-error
toSVG(world, { width: 'wide' });
`;

const SHOW_MESSAGE = '.onmessage = ({ data }) => (document.title = data)';

export const files = {
  'import.js': `${IMPORTED}console.log(report);`,
  'require.cjs': `${REQUIRED}console.log(report);`,
  'thread.js': `import { Worker } from 'node:worker_threads'; new Worker('./import.js');`,
  'typed.mts': TYPED,
  'typed.cts': TYPED,

  'index.html': '<script type="module" src="./main.js"></script>',
  'main.js': `${IMPORTED}
    if (location.search) new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })${SHOW_MESSAGE};
    else document.title = report;`,
  'worker.js': `${IMPORTED}postMessage(report);`,

  // Vite copies these as they are.
  'public/script-tag.html': `<script src="carom.min.js"></script><script>${GLOBAL}document.title = report;</script>`,
  'public/classic-worker.html': `<script>new Worker('classic-worker.js')${SHOW_MESSAGE};</script>`,
  'public/classic-worker.js': `importScripts('carom.min.js');${GLOBAL}postMessage(report);`,
};
