/** Dragging, zooming, rewinding and steering. */
/* global playground */
import assert from 'node:assert/strict';
import {
  assertNear,
  goToStep,
  hash,
  nextFrame,
  picture,
  pixelOf,
  playSteps,
  pressStep,
  readout,
  screenshot,
  scrubTo,
  stepCount,
  touchScreen,
} from './actions.js';
import { chromiumTest, DESKTOP, pageTest, PHONE } from './site.js';

// The last body of the ricochet scene's set-up rests behind the wall, where nothing else moves it.
const [SHELTERED, DRAGGED_TO] = [[6.5, 4], [7.3, 4.8]]; // prettier-ignore

async function checkDrag(page, { press, move, release }) {
  await nextFrame(page);
  const ball = await page.evaluateHandle(
    (at) => playground.player.run.world.queryPoint(at)[0].body,
    SHELTERED,
  );
  await press(await pixelOf(page, SHELTERED));
  await move(await pixelOf(page, DRAGGED_TO));
  await playSteps(page, 45);
  assertNear(await ball.evaluate(({ position }) => position), DRAGGED_TO, 0.15);
  await release();
  await page.waitForFunction(() => playground.player.run.world.joints.length === 0);
}

pageTest('the mouse drags a body', 'ricochet', DESKTOP, (page) =>
  checkDrag(page, {
    press: ({ x, y }) => page.mouse.move(x, y).then(() => page.mouse.down()),
    move: ({ x, y }) => page.mouse.move(x, y),
    release: () => page.mouse.up(),
  }),
);

chromiumTest('a finger drags a body', 'ricochet', PHONE, async (page) => {
  const touch = await touchScreen(page);
  await checkDrag(page, {
    press: (point) => touch('touchStart', point),
    move: (point) => touch('touchMove', point),
    release: () => touch('touchEnd'),
  });
});

pageTest('the wheel zooms about the pointer, and the background pans', 'lasers', DESKTOP, async (page) => {
  await nextFrame(page);
  const [at, home] = [await pixelOf(page, [200, 300]), await pixelOf(page, [300, 300])];
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(0, -300);
  await page.locator('#fit').waitFor();
  await page.mouse.down();
  await page.mouse.move(at.x + 50, at.y + 30);
  await page.mouse.up();
  const [moved, beside] = [await pixelOf(page, [200, 300]), await pixelOf(page, [300, 300])];
  assertNear([moved.x, moved.y], [at.x + 50, at.y + 30], 2);
  assert.ok(beside.x - moved.x > 1.3 * (home.x - at.x));
  await page.click('#fit');
  assert.deepEqual(await pixelOf(page, [300, 300]), home);
});

chromiumTest('two fingers pinch', 'lasers', PHONE, async (page) => {
  await nextFrame(page);
  const touch = await touchScreen(page);
  const scale = () => page.evaluate(() => playground.camera.scale);
  const before = await scale();
  await touch('touchStart', { x: 150, y: 450 }, { x: 250, y: 450 });
  await touch('touchMove', { x: 100, y: 450 }, { x: 300, y: 450 });
  await touch('touchEnd');
  await nextFrame(page);
  assert.ok(Math.abs((await scale()) / before - 2) < 0.01);
});

pageTest('the laser counts are right', 'lasers', DESKTOP, async (page) => {
  await goToStep(page, 60);
  const before = await readout(page);
  await pressStep(page, 160);
  const now = await readout(page);
  assert.equal(now.Fired - before.Fired, 80);
  // Of 80 starting offsets, the three walls overlap 24, 20 and 20.
  assert.equal(now['Overlap missed'] - before['Overlap missed'], 16);
  assert.equal(now['Sweep missed'], '0');
});

pageTest('the scrubber rewinds the world and its counters', 'ricochet', DESKTOP, async (page) => {
  const observe = async () => [await stepCount(page), await hash(page), await readout(page)];
  await goToStep(page, 40);
  const [past, mark] = [await observe(), await page.inputValue('#scrubber')];
  await pressStep(page, 61);
  const present = await observe();
  assert.notDeepEqual(present[2], past[2]);

  await scrubTo(page, mark);
  assert.deepEqual(await observe(), past);
  await scrubTo(page, await page.getAttribute('#scrubber', 'max'));
  assert.deepEqual(await observe(), present);
  await scrubTo(page, mark);
  await pressStep(page, 61);
  assert.deepEqual(await observe(), present);
});

pageTest('pause holds the scene, and play lets it go', 'bouncing', DESKTOP, async (page) => {
  await page.getByRole('button', { name: 'Pause' }).click();
  const paused = await stepCount(page);
  await nextFrame(page);
  await nextFrame(page);
  assert.equal(await stepCount(page), paused);
  await page.getByRole('button', { name: 'Play' }).click();
  await playSteps(page, 3);
});

pageTest('each debug layer changes the picture', 'car', DESKTOP, async (page) => {
  await goToStep(page, 40);
  await page.evaluate(() => {
    const { world, focus } = playground.player.run;
    world.createRaycaster(focus, { maxDistance: 5 });
  });
  await page.click('#show-source');
  await page.click('#show-layers');
  for (const layer of await page.getByRole('switch').all()) {
    const before = await picture(page);
    await layer.check();
    assert.ok((await picture(page)) !== before, await layer.getAttribute('name'));
  }
  await screenshot(page, 'layers-and-source');
});

pageTest('a rewound moment shows its bounces in the Contacts layer', 'ricochet', DESKTOP, async (page) => {
  await page.click('#show-layers');
  await page.check('[name=contacts]');
  await goToStep(page, 40);
  while (await page.evaluate(() => playground.player.run.world.stats.impacts === 0)) await pressStep(page, 2);
  const countMarked = () =>
    page.$eval('#canvas', (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      // All else is dimmed, and so is far from opaque.
      return data.filter((value, i) => i % 4 === 3 && value > 200).length;
    });
  const [live, mark] = [await countMarked(), await page.inputValue('#scrubber')];
  await pressStep(page, 10);
  await scrubTo(page, mark);
  assert.ok(live > 10);
  assert.equal(await countMarked(), live);
});

const heroPosition = (page) => page.evaluate(() => playground.player.run.focus.position);

async function checkRunningJump(page, holdBoth) {
  await playSteps(page, 10);
  const [x, y] = await heroPosition(page);
  await holdBoth();
  await page.waitForFunction(
    ([x, y]) => playground.player.run.focus.x > x + 1 && playground.player.run.focus.y > y + 1,
    [x, y],
  );
}

pageTest('the keyboard plays the platformer', 'platformer', DESKTOP, (page) =>
  checkRunningJump(page, () => page.keyboard.down('ArrowRight').then(() => page.keyboard.down('Space'))),
);

chromiumTest('two thumbs play the platformer', 'platformer', PHONE, async (page) => {
  const touch = await touchScreen(page);
  const middleOf = async (name) => {
    const { x, y, width, height } = await page.getByRole('button', { name }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await checkRunningJump(page, async () =>
    touch('touchStart', await middleOf('Right'), await middleOf('Jump')),
  );
  await touch('touchEnd');
  await page.waitForFunction(() => !Object.values(playground.player.run.input).includes(true));
});
