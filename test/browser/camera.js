/** The view stays as the player leaves it. */
/* global playground */
import assert from 'node:assert/strict';
import { assertNear, goToStep, nextFrame, pixelOf, pointAt, pressStep } from './actions.js';
import { DESKTOP, pageTest } from './site.js';

const carPixel = (page) =>
  page.evaluate(() => playground.camera.toScreen(playground.player.run.focus.position));

/** Lets the car drive for a second and a half, with frames drawn on the way. */
async function driveOn(page) {
  for (let i = 0; i < 9; i++) await pressStep(page, 10);
}

async function pan(page, pixels) {
  await page.mouse.move(400, 200);
  await page.mouse.down();
  await page.mouse.move(400 + pixels, 200);
  await page.mouse.up();
  await nextFrame(page);
}

pageTest('the camera follows the car from where a pan leaves it', 'car', DESKTOP, async (page) => {
  await goToStep(page, 30);
  const [x] = await carPixel(page);
  await pan(page, 420);
  await driveOn(page);
  assert.ok(Math.abs((await carPixel(page))[0] - x - 420) < 2);
});

for (const [how, lookAway] of Object.entries({
  pan: (page) => pan(page, 800),
  async zoom(page) {
    await pointAt(page, [-10, 0]);
    for (let i = 0; i < 3; i++) await page.mouse.wheel(0, -400);
    await page.waitForFunction(() => playground.camera.scale > 250);
  },
})) {
  pageTest(`a ${how} away from the car stays until the player steers`, 'car', DESKTOP, async (page) => {
    await goToStep(page, 30);
    await lookAway(page);
    await nextFrame(page);
    const before = Object.values(await pixelOf(page, [-10, 0]));
    await driveOn(page);
    assertNear(Object.values(await pixelOf(page, [-10, 0])), before, 1);
    await page.keyboard.down('ArrowRight');
    await nextFrame(page);
    const [x] = await carPixel(page);
    assert.ok(x > 0 && x < (await page.locator('#canvas').boundingBox()).width);
  });
}

// The menu that either opens swallows the release, so the page hears only a press, and then a move with no button.
for (const [how, button] of Object.entries({ 'a right-click': 'right', "a Mac's click with Ctrl": 'left' })) {
  pageTest(`${how} leaves no pan on`, 'cradle', DESKTOP, async (page) => {
    await page.evaluate(() => addEventListener('pointerup', (event) => event.stopPropagation(), true));
    await page.mouse.click(400, 200, { button });
    await page.mouse.move(500, 300, { steps: 3 });
    assert.deepEqual(await page.evaluate(() => [playground.camera.isMoved, playground.camera.isHeld]), [
      false,
      false,
    ]);
  });
}
