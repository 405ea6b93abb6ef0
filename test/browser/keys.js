/** Where the keys go, after each thing that a player may have touched. */
/* global playground */
import assert from 'node:assert/strict';
import { goToStep, nextFrame, playSteps, stepCount } from './actions.js';
import { DESKTOP, pageTest } from './site.js';

const isPlaying = (page) => page.evaluate(() => playground.player.playing);

/** Presses a key, and checks that it holds a button of the scene and leaves it playing. */
async function checkSteers(page, key, button) {
  await page.keyboard.down(key);
  assert.equal(await page.evaluate((button) => playground.player.run.input[button], button), true);
  const before = await stepCount(page);
  await page.keyboard.up(key);
  assert.ok((await isPlaying(page)) && (await stepCount(page)) >= before);
}

for (const [how, resume] of Object.entries({
  P: (page) => page.keyboard.press('p'),
  'a click on Play': (page) => page.click('#play'),
})) {
  pageTest(`the arrows scrub after a scrub, and steer after ${how}`, 'car', DESKTOP, async (page) => {
    await goToStep(page, 60);
    await page.click('#scrubber');
    await nextFrame(page);
    const scrubbed = await stepCount(page);
    await page.keyboard.press('ArrowLeft');
    assert.ok((await stepCount(page)) < scrubbed);
    await resume(page);
    await checkSteers(page, 'ArrowLeft', 'left');
    await checkSteers(page, 'd', 'right');
  });
}

pageTest('Space jumps after a click on Reset or on a layer', 'platformer', DESKTOP, async (page) => {
  await page.click('#reset');
  await playSteps(page, 20);
  await checkSteers(page, 'Space', 'jump');
  await page.click('#show-layers');
  await page.getByText('Bounds').click();
  await checkSteers(page, 'Space', 'jump');
  assert.equal(await page.isChecked('[name=bounds]'), true);
});

pageTest('keys go by position, on any layout', 'car', DESKTOP, async (page) => {
  const type = (code, key) =>
    page.evaluate((init) => dispatchEvent(new KeyboardEvent('keydown', init)), { code, key });
  await playSteps(page, 5);
  // Dvorak has its P where R is.
  await type('KeyR', 'p');
  assert.equal(await isPlaying(page), true);
  // The rest are Russian.
  await type('KeyP', 'з');
  assert.equal(await isPlaying(page), false);
  await type('KeyR', 'к');
  await type('Period', 'ю');
  assert.equal(await stepCount(page), 1);
  await type('KeyA', 'ф');
  assert.equal(await page.evaluate(() => playground.player.run.input.left), true);
});

pageTest('the page names the keys as the keyboard does', 'car', DESKTOP, async (page) => {
  await page.addInitScript(() => {
    const dvorak = new Map(Object.entries({ KeyP: 'l', Period: 'v', KeyR: 'p' }));
    Object.defineProperty(navigator, 'keyboard', { value: { getLayoutMap: async () => dvorak } });
  });
  await page.reload();
  await page.getByText('L pauses, V steps, P resets.').waitFor();
  assert.equal(await page.getAttribute('#reset', 'title'), 'Reset (P)');
});
