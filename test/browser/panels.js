/** Layers, help, keys and the address: the playground behaves as any page does. */
/* global playground */
import assert from 'node:assert/strict';
import { clickAt, goToStep, nextFrame, openScene, readout } from './actions.js';
import { DESKTOP, pageTest } from './site.js';

const isPlaying = (page) => page.evaluate(() => playground.player.playing);

pageTest(
  'the legend names each mark, and the marks stand out from all else',
  'ragdolls',
  DESKTOP,
  async (page) => {
    /** How many pixels of the canvas are near the colour of the legend's only entry, and how many are bright. */
    const countPixels = () =>
      page.evaluate(() => {
        const swatch = getComputedStyle(document.querySelector('#legend i')).backgroundColor.match(/\d+/g);
        const canvas = document.getElementById('canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const counts = { marked: 0, otherwiseBright: 0 };
        for (let i = 0; i < data.length; i += 4) {
          if (data[i + 3] < 200) continue;
          counts[
            swatch.every((value, channel) => Math.abs(value - data[i + channel]) < 40)
              ? 'marked'
              : 'otherwiseBright'
          ]++;
        }
        return counts;
      });
    await goToStep(page, 200);
    await page.click('#show-layers');
    for (const [name, label] of Object.entries({
      bounds: 'bounding box',
      contacts: 'contact and normal',
      joints: 'joint',
    })) {
      await page.check(`[name=${name}]`);
      await nextFrame(page);
      assert.equal(await page.innerText('#legend'), label);
      const { marked, otherwiseBright } = await countPixels();
      assert.ok(marked > 20 && otherwiseBright < marked / 10, `${name}: ${marked} and ${otherwiseBright}`);
      await page.uncheck(`[name=${name}]`);
    }
  },
);

pageTest('a click that closes Layers does not also shoot', 'billiards', DESKTOP, async (page) => {
  await page.click('#show-layers');
  await clickAt(page, [0, -0.3]);
  assert.equal(await page.isVisible('#layers'), false);
  assert.equal((await readout(page)).Shots, '0');
  await clickAt(page, [0, -0.3]);
  assert.equal((await readout(page)).Shots, '1');
});

pageTest('the page tells of pan, zoom and the keys', 'cradle', DESKTOP, async (page) => {
  assert.match(await page.innerText('.hints'), /pan.*zoom.*P pauses/s);
  await page.getByRole('button', { name: 'Help' }).click();
  assert.match(await page.innerText('#help'), /Pan.*Zoom.*Rewind.*Steer/s);
});

pageTest('holding P pauses once', 'cradle', DESKTOP, async (page) => {
  for (let repeat = 0; repeat < 4; repeat++) {
    await page.keyboard.down('p');
    assert.equal(await isPlaying(page), false);
  }
});

pageTest(
  'Space presses the focused button, and jumps once play has begun',
  'platformer',
  DESKTOP,
  async (page) => {
    await page.focus('#play');
    for (const expected of [false, true]) {
      await page.keyboard.press('Space');
      assert.equal(await isPlaying(page), expected);
    }
    await page.keyboard.press('ArrowRight');
    await page.keyboard.down('Space');
    assert.equal(await page.evaluate(() => playground.player.run.input.jump), true);
    await page.keyboard.up('Space');
    assert.equal(await isPlaying(page), true);
  },
);

pageTest(
  'Escape closes a popover and then the source, wherever the focus is',
  'lasers',
  DESKTOP,
  async (page) => {
    const shown = async () => [await page.isVisible('#layers'), await page.isVisible('#source')];
    await page.click('#show-source');
    await page.click('#show-layers');
    await page.keyboard.press('Escape');
    assert.deepEqual(await shown(), [false, true]);
    await page.click('#canvas');
    await page.keyboard.press('Escape');
    assert.deepEqual(await shown(), [false, false]);
  },
);

pageTest(
  'an unknown scene is reported, and the address names the one that shows',
  'nonesuch',
  DESKTOP,
  async (page) => {
    await page.getByText('There is no scene called “nonesuch”').waitFor();
    assert.equal(await page.evaluate(() => location.hash), '#bouncing');
    await openScene(page, 'car');
    await page.evaluate(() => (location.hash = 'constructor'));
    await page.getByText('There is no scene called “constructor”').waitFor();
    assert.equal(await page.evaluate(() => location.hash), '#car');
    assert.equal(await page.innerText('#title'), 'Car on a bridge');
  },
);
