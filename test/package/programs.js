// A user's project: one first program, loaded in every way. Each way reports the same text.
import { deflateSync } from 'node:zlib';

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

const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="1"/>
  <layer name="zlib" width="2" height="1"><data encoding="base64" compression="zlib">${deflateSync(Uint32Array.of(1, 1)).toString('base64')}</data></layer>
  <layer name="zstd" width="2" height="1"><data encoding="base64" compression="zstd">KLUv/SAIQQAAAQAAAAEAAAA=</data></layer>
</map>`;

/** Loads that map and an outline into one world. `options` is the text of those of `loadTiledMap`. */
const loadLevel = (options, show) => `
loadTiledMap('level.tmx', ${options}).then((map) => {
  const world = new World();
  map.addTo(world);
  world.createBody(readPhysicsEditor({ wedge: [{ shape: [0, 0, 3, 0, 0, 3] }] }).wedge);
  const report = [fromScene(JSON.stringify(toScene(world, { userData: () => undefined }))).bodies.length, map.getShapes('zstd').filter((shape) => shape instanceof Rectangle).length].join();
  ${show};
});`;

/** There are three bodies, also after a trip through a scene, and the map's two shapes are of the main entry's class. */
export const EXPECTED_LEVEL = '3,2';

const LEVEL_IMPORTS = `
import { readPhysicsEditor } from 'carom/physics-editor';
import { fromScene, toScene } from 'carom/scene';
import { loadTiledMap } from 'carom/tiled';`;

const LEVEL_IN_NODE = loadLevel(
  "{ read: (path) => fs.promises.readFile('public/' + path) }",
  'console.log(report)',
);

const TERRAIN_NAMES = '{ readSvgPath, Terrain, traceBitmap }';

const DIG = `
const outlines = [...readSvgPath('M2 0h4v4H2z'), ...traceBitmap({ data: [255, 255], width: 2, height: 1 })];
const terrain = new Terrain(new World(), outlines, { friction: 1 });
console.log(terrain.carve(new Rectangle({ width: 2, height: 20, position: [3, 0] })), terrain.outlines.length);`;

/** The area that is dug, and the number of parts that are left. */
export const EXPECTED_TERRAIN = '8 2';

const CORE_NAMES = '{ castRay, Circle, createJoint, World }';

const SWING = `
const world = new World();
const bob = world.createBody({ shape: new Circle({ radius: 0.5 }), position: [0, -2] });
createJoint(world, { type: 'revolute', bodyA: world.createBody({ type: 'static' }), bodyB: bob, anchor: [0, 0] });
for (let i = 0; i < 60; i++) world.step();
const { distance } = castRay(world, [0, 0], [0, -1], 9);
const report = [distance.toFixed(1), bob instanceof Body, toSVG(world).includes('<circle'), 'hash' in world].join();`;

const CORE_IMPORTED = `import ${CORE_NAMES} from 'carom/core'; import { Body } from 'carom'; import { toSVG } from 'carom/svg';${SWING}`;

/** The bob hangs, is of the main entry's class and is drawn, and its world has none of the main entry's methods. */
export const EXPECTED_CORE = '1.5,true,true,false';

// Were the types missing or `any`, the expected error would not come, and that is an error itself.
const TYPED = `${LEVEL_IMPORTS}${IMPORTED}
// @ts-expect-error
loadTiledMap('level.tmx').then((map) => map.addTo(world, { friction: 'high' }));
// @ts-expect-error
readPhysicsEditor('{}').wedge.anchor.x;
import { Terrain } from 'carom/terrain';
// @ts-expect-error
new Terrain(world, []).carve([0, 0]);
// @ts-expect-error
fromScene(toScene(world), { gravity: 'down' });
// @ts-expect-error
toScene(world).bodies[0].friction = 'high';
// @ts-expect-error
createCanvasDrawer(0);
// @ts-expect-error
world.createBody({ restitusion: 1 });
// @ts-expect-error
toSVG(world, { width: 'wide' });

import { Body, Collider, type Joint, Raycaster, RevoluteJoint, type Vec2 } from 'carom';
// @ts-expect-error
new Body();
// @ts-expect-error
new Collider();
// @ts-expect-error
new Raycaster();
// @ts-expect-error
new RevoluteJoint();
// @ts-expect-error
world.step(1 / 30);
// @ts-expect-error
ball.userData.health;
ball.userData = 'anything';
ball.friction *= 2;
const vectors: Vec2[] = [ball.position, ball.velocity, world.gravity, world.findNearest(ball, 1)!.point];
const angles = world.joints.map((joint: Joint) => (joint instanceof RevoluteJoint ? joint.angle : 0));
world.on('jointBreak', ({ joint }) => joint.type === 'distance' && joint.length);
ball.on('jointBreak', ({ joint }) => joint.type === 'revolute' && joint.angle);
// @ts-expect-error
world.on('jointBreak', ({ joint }) => joint.type === 'weld' && joint.angle);
world.createBody({ colliders: [{ shape: ball.colliders[0].getLocalShape(), sensor: true }] });
// @ts-expect-error
world.createBody({ colliders: [{ sensor: true }] });
new Blob([world.snapshot()]);

import * as core from 'carom/core';
const small = new core.World({ fallback: core.jsFallback });
const bob: Body = small.createBody({ shape: new Circle({ radius: 1 }) });
core.createJoint(small, { type: 'mouse', body: bob }).target;
core.castRay(world, ball, [0, 1], 1)?.body.position;
toSVG(small, { filter: (item) => item.body === bob });
// @ts-expect-error
small.castRay([0, 0], [0, 1], 1);
// @ts-expect-error
core.castRay([0, 0], [0, 1], 1);
// @ts-expect-error
new core.World({ fallback: true });
`;

// An augmentation holds for a whole program, so this one is compiled by itself.
const GAME = `
import { Circle, World } from 'carom';
declare module 'carom' {
  interface UserData {
    body: { health: number };
    collider: 'head' | 'feet';
    joint: number;
  }
}
const world = new World();
const shape = new Circle({ radius: 1, userData: 'not declared' });
const hero = world.createBody({ userData: { health: 3 }, colliders: [{ shape, userData: 'head' }] });
world.on('contactBegin', ({ bodyA, colliderB }) => (bodyA.userData.health -= colliderB.userData.length));
world.on('jointBreak', ({ joint }) => joint.userData.toFixed());
world.castRay(hero, [1, 0], 9)?.body.userData.health.toFixed();
// @ts-expect-error
world.createBody({ userData: { wealth: 3 } });
// @ts-expect-error
hero.addCollider(shape, { userData: 'tail' });
// @ts-expect-error
world.createJoint({ type: 'mouse', body: hero, userData: 'text' });
// @ts-expect-error
shape.userData.length;

import * as core from 'carom/core';
new core.World().createBody().userData.health.toFixed();
`;

const SHOW_MESSAGE = '.onmessage = ({ data }) => (document.title = data)';

export const files = {
  'import.js': `${IMPORTED}console.log(report);`,
  'require.cjs': `${REQUIRED}console.log(report);`,
  'thread.js': `import { Worker } from 'node:worker_threads'; new Worker('./import.js');`,
  'typed.mts': TYPED,
  'typed.cts': TYPED,
  'typed.ts': TYPED,
  'game.mts': GAME,
  'game.cts': GAME,
  'level.js': `import fs from 'node:fs'; import ${NAMES} from 'carom';${LEVEL_IMPORTS}${LEVEL_IN_NODE}`,
  'level.cjs': `const fs = require('node:fs'), ${NAMES} = require('carom');
    const { fromScene, toScene } = require('carom/scene');
    const { loadTiledMap } = require('carom/tiled'), { readPhysicsEditor } = require('carom/physics-editor');${LEVEL_IN_NODE}`,
  'core.js': `${CORE_IMPORTED}console.log(report);`,
  'core.cjs': `const ${CORE_NAMES} = require('carom/core'), { Body } = require('carom'), { toSVG } = require('carom/svg');${SWING}console.log(report);`,
  'terrain.js': `import ${NAMES} from 'carom'; import ${TERRAIN_NAMES} from 'carom/terrain';${DIG}`,
  'terrain.cjs': `const ${NAMES} = require('carom'), ${TERRAIN_NAMES} = require('carom/terrain');${DIG}`,

  'index.html': '<script type="module" src="./main.js"></script>',
  'main.js': `${IMPORTED}
    if (location.search) new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })${SHOW_MESSAGE};
    else document.title = report;`,
  'worker.js': `${IMPORTED}postMessage(report);`,
  'level.html': '<script type="module" src="./level-page.js"></script>',
  'level-page.js': `import ${NAMES} from 'carom';${LEVEL_IMPORTS}${loadLevel('{}', 'document.title = report')}`,
  'core.html': '<script type="module" src="./core-page.js"></script>',
  'core-page.js': `${CORE_IMPORTED}document.title = report;`,
  'vite.config.js': `export default { build: { rollupOptions: { input: ['index.html', 'level.html', 'core.html'] } } };`,

  // Vite copies these as they are.
  'public/level.tmx': MAP,
  'public/script-tag.html': `<script src="carom.min.js"></script><script>${GLOBAL}document.title = report;</script>`,
  'public/classic-worker.html': `<script>new Worker('classic-worker.js')${SHOW_MESSAGE};</script>`,
  'public/classic-worker.js': `importScripts('carom.min.js');${GLOBAL}postMessage(report);`,
};
