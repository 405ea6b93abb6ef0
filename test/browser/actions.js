/** What the tests do to the page, and read from it. */
/* global playground */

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

/** Returns `touch(type, ...points)`, which sends real touch input: 'touchStart', 'touchMove' or 'touchEnd'. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}
