/** What the tests do to the page, and read from it. */
/* global playground */
import assert from 'node:assert/strict';
import { BROWSER, inProject } from './site.js';

export const assertNear = (actual, expected, tolerance) =>
  assert.ok(
    Math.hypot(actual[0] - expected[0], actual[1] - expected[1]) < tolerance,
    `${actual} is not near ${expected}`,
  );

export const screenshot = (page, name) =>
  page.screenshot({ path: inProject(`build/screenshots/${BROWSER}/${name}.png`) });

export const stepCount = (page) => page.evaluate(() => playground.player.run.world.stepCount);
export const hash = (page) => page.evaluate(() => playground.player.run.world.hash());

/** Waits until the page shows what has been done to it. */
export const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Waits while the scene plays so many more steps. */
export async function playSteps(page, steps) {
  const until = (await stepCount(page)) + steps;
  await page.waitForFunction((until) => playground.player.run.world.stepCount >= until, until);
}

/** Presses the step button so many times. */
export async function pressStep(page, times) {
  await page.evaluate((times) => {
    for (let i = 0; i < times; i++) document.getElementById('step').click();
  }, times);
  await nextFrame(page);
}

/** Pauses, resets, and steps to an exact step. */
export async function goToStep(page, step) {
  await page.click('#step');
  await page.click('#reset');
  await pressStep(page, step);
}

/** Moves the scrubber to a value, which is a string. */
export async function scrubTo(page, value) {
  await page.locator('#scrubber').fill(value);
  await nextFrame(page);
}

/** Opens a scene by its address, in the page that is open. */
export async function openScene(page, name) {
  await page.evaluate((name) => (location.hash = name), name);
  await page.locator(`#gallery [href="#${name}"][aria-current=true]`).waitFor({ state: 'attached' });
  await nextFrame(page);
}

/** The scene's figures, as the page shows them. */
export async function readout(page) {
  const cells = await page.locator('#readout dt, #readout dd').allTextContents();
  return Object.fromEntries(cells.flatMap((name, i) => (i % 2 ? [] : [[name, cells[i + 1]]])));
}

/** Where a point of the world is on the page. */
export const pixelOf = (page, point) =>
  page.evaluate((point) => {
    const { left, top } = document.getElementById('canvas').getBoundingClientRect();
    const [x, y] = playground.camera.toScreen(point);
    return { x: left + x, y: top + y };
  }, point);

/** Moves the mouse to a point of the world. */
export async function pointAt(page, point) {
  const { x, y } = await pixelOf(page, point);
  await page.mouse.move(x, y);
}

/** Presses the mouse at the first of these points of the world, and moves it through the rest. It stays down. */
export async function dragThrough(page, [first, ...rest]) {
  await pointAt(page, first);
  await page.mouse.down();
  for (const point of rest) await pointAt(page, point);
  await nextFrame(page);
}

/** What the canvas shows, as a string. */
export const picture = (page) =>
  nextFrame(page).then(() => page.$eval('#canvas', (canvas) => canvas.toDataURL()));

/** Clicks a point of the world. */
export async function clickAt(page, point) {
  const { x, y } = await pixelOf(page, point);
  await page.mouse.click(x, y);
  await nextFrame(page);
}

/** Returns `touch(type, ...points)`, which sends real touch input: 'touchStart', 'touchMove' or 'touchEnd'. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}
