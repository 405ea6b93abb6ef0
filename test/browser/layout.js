/** Every scene, on screens of each shape. */
/* global playground */
import assert from 'node:assert/strict';
import { scenes } from '../../examples/index.ts';
import { nextFrame, openScene, playSteps, pressStep, screenshot } from './actions.js';
import { chromiumTest, DESKTOP, pageTest, PHONE, phone } from './site.js';

/** What is wrong with the layout, in a screen that has lost `inset` pixels on each side. */
const findFaults = (page, inset = 0) =>
  page.evaluate((inset) => {
    const faults = [];
    const check = (node, isControl) => {
      const { left, right, top, bottom, width, height } = node.getBoundingClientRect();
      const name = node.id || node.ariaLabel || node.textContent;
      const isOnTop = node.contains(document.elementFromPoint(left + width / 2, bottom - 2));
      if (left < inset || right > innerWidth - inset || top < 0 || bottom > innerHeight)
        faults.push(`${name} is off the screen`);
      else if (!isOnTop || node.scrollWidth > node.clientWidth + 1)
        faults.push(`${name} is hidden or cut off`);
      if (isControl && Math.min(width, height) < 44) faults.push(`${name} is under 44 px`);
    };
    for (const node of document.querySelectorAll(
      '.brand, #title, #hint, #controls, #readout div, #time, .status',
    ))
      check(node, false);
    for (const node of document.querySelectorAll('#app button, #scrubber'))
      if (node.checkVisibility()) check(node, true);
    const { clientHeight } = document.getElementById('canvas');
    if (clientHeight < 220) faults.push(`the stage is ${clientHeight} px tall`);
    return faults;
  }, inset);

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  pageTest(`every scene runs from its link on a ${size}`, '', device, async (page) => {
    for (const [name, { title }] of Object.entries(scenes)) {
      if (device === PHONE) await page.getByRole('button', { name: 'Scenes' }).click();
      await page.getByRole('link', { name: title }).click();
      await page.getByRole('heading', { name: title }).waitFor();
      await playSteps(page, 5);
      await pressStep(page, name === 'pyramid' ? 1 : 150);
      assert.deepEqual(await findFaults(page), [], name);
      await screenshot(page, `${name}-${size}`);
    }
  });
}

// prettier-ignore
for (const [width, height] of [[360, 560], [568, 320], [844, 390]]) {
  const size = `${width}x${height}`;
  pageTest(`hints, names, counters and buttons all show at ${size}`, '', phone(width, height), async (page) => {
    for (const name of Object.keys(scenes)) {
      await openScene(page, name);
      assert.deepEqual(await findFaults(page), [], name);
      if (name === 'platformer') await screenshot(page, `${name}-${size}`);
    }
    await page.getByRole('button', { name: 'Scenes' }).click();
    assert.deepEqual(await page.locator('#gallery a').allInnerTexts(), Object.values(scenes).map(({ title }) => title));
  });
}

chromiumTest(
  'a phone held sideways keeps everything clear of its notch',
  'platformer',
  phone(844, 390),
  async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setSafeAreaInsetsOverride', {
      insets: { left: 47, right: 47, bottom: 21 },
    });
    await nextFrame(page);
    assert.deepEqual(await findFaults(page, 47), []);
  },
);

/** The names of each two of these things that overlap on the screen. */
const findOverlaps = (page, selector) =>
  page.$$eval(selector, (nodes) => {
    const shown = nodes.filter((node) => node.checkVisibility());
    // Firefox rounds the edges of neighbours differently, by a fraction of a pixel.
    const reaches = (a, b) => a.right - b.left > 0.5 && a.bottom - b.top > 0.5;
    const overlap = (a, b) => reaches(a, b) && reaches(b, a);
    return shown.flatMap((a, i) =>
      shown
        .slice(i + 1)
        .filter((b) => overlap(a.getBoundingClientRect(), b.getBoundingClientRect()))
        .map((b) => `${a.id || a.name || a.className} and ${b.id || b.name || b.className}`),
    );
  });

// prettier-ignore
for (const [width, height] of [[360, 560], [390, 780], [568, 320], [844, 390], [1024, 768]]) {
  const size = `${width}x${height}`;
  pageTest(`no notice, legend or button covers another, nor a thumb the scene, at ${size}`, 'platformer', phone(width, height), async (page) => {
    await page.evaluate(() => {
      playground.player.run.world.characters[0].position = [38, 2.2];
      playground.camera.move([0, 0], [5, 5]);
      for (const layer of document.querySelectorAll('#layers input')) layer.click();
    });
    await page.getByText('You made it').waitFor();
    await page.locator('#fit').waitFor();
    assert.deepEqual(await findOverlaps(page, '#notice, #legend, #fit, #pad button, .hints, .transport'), []);
    await screenshot(page, `overlays-${size}`);
    for (const name of ['pinball', 'platformer', 'guards']) {
      await openScene(page, name);
      assert.deepEqual(await findOverlaps(page, '#canvas, #pad button'), [], name);
    }
  });
}
