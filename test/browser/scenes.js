/** What the scenes do under a user's hand. test/examples has what needs no page. */
/* global playground */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scenes } from '../../examples/index.ts';
import { play, startScene } from '../../examples/support/scene.ts';
import { TRUSS } from '../examples/trusses.js';
import {
  assertNear,
  clickAt,
  dragThrough,
  goToStep,
  hash,
  nextFrame,
  pixelOf,
  playSteps,
  pointAt,
  pressStep,
  readout,
  screenshot,
  scrubTo,
  touchScreen,
} from './actions.js';
import { chromiumTest, DESKTOP, pageTest, PHONE, urls, visit } from './site.js';

const focusPosition = (page) => page.evaluate(() => playground.player.run.focus.position);
const lastBody = (page) => page.evaluateHandle(() => playground.player.run.world.bodies.at(-1));
const positionOf = (body) => body.evaluate(({ position }) => position);

pageTest(
  'a dragged car goes as far as the pointer, and the camera then catches up',
  'car',
  DESKTOP,
  async (page) => {
    await goToStep(page, 30);
    const [x, y] = await focusPosition(page);
    await pointAt(page, [x, y]);
    await page.mouse.down();
    await pointAt(page, [x + 2, y + 1]);
    await page.keyboard.press('p');
    await playSteps(page, 60);
    assertNear(await focusPosition(page), [x + 2, y + 1], 0.4);
    await page.mouse.up();
    await page.waitForFunction(() => {
      const [across] = playground.camera.toScreen(playground.player.run.focus.position);
      return Math.abs(across - document.getElementById('canvas').clientWidth / 2) < 20;
    });
  },
);

pageTest('a camera that is zoomed in follows the hero', 'platformer', DESKTOP, async (page) => {
  await goToStep(page, 10);
  await pointAt(page, [3, 6]);
  for (let i = 0; i < 3; i++) await page.mouse.wheel(0, -400);
  await page.locator('#fit').waitFor();
  await page.keyboard.down('ArrowRight');
  const stage = await page.locator('#canvas').boundingBox();
  for (let i = 0; i < 6; i++) {
    await pressStep(page, 20);
    const { x, y } = await pixelOf(page, await focusPosition(page));
    assert.ok(
      x > stage.x && x < stage.x + stage.width && y > stage.y && y < stage.y + stage.height,
      `${x}, ${y}`,
    );
  }
  assert.ok((await focusPosition(page))[0] > 6);
});

pageTest(
  'a tap while paused is still there after scrubbing back and forth',
  'ragdolls',
  DESKTOP,
  async (page) => {
    for (const step of [20, 21]) {
      await goToStep(page, step);
      await clickAt(page, [7, 0.2]);
      const tapped = await hash(page);
      await scrubTo(page, '2');
      assert.equal((await readout(page)).Ragdolls, '1');
      await scrubTo(page, await page.getAttribute('#scrubber', 'max'));
      assert.equal((await readout(page)).Ragdolls, '2');
      assert.equal(await hash(page), tapped);
    }
  },
);

pageTest('a long press on a ragdoll throws no other', 'ragdolls', DESKTOP, async (page) => {
  await goToStep(page, 10);
  await pointAt(page, await positionOf(await lastBody(page)));
  await page.mouse.down();
  await page.waitForTimeout(600);
  await page.mouse.up();
  await nextFrame(page);
  assert.equal((await readout(page)).Ragdolls, '1');
});

pageTest('energy counts from the throw', 'bouncing', DESKTOP, async (page) => {
  await goToStep(page, 0);
  await pointAt(page, await positionOf(await lastBody(page)));
  await page.mouse.down();
  await pointAt(page, [0, 0]);
  await pressStep(page, 4);
  await page.mouse.up();
  await pressStep(page, 60);
  const { Energy } = await readout(page);
  assert.ok(Math.abs(parseFloat(Energy) - 100) < 10, Energy);
});

pageTest("the cradle's cords end on their balls while it is paused", 'cradle', DESKTOP, async (page) => {
  await goToStep(page, 45);
  const { ends, ball } = await page.evaluate(async () => {
    const { run } = playground.player;
    const { draw } = run;
    const ends = [];
    await new Promise(
      (done) => (run.draw = (_pen, poseOf) => done(draw({ line: (...line) => ends.push(line) }, poseOf))),
    );
    return { ends: ends[0], ball: run.world.bodies[1].position };
  });
  const [[pivotX, pivotY], [x, y]] = ends;
  assert.ok(
    Math.abs(Math.atan2(y - pivotY, x - pivotX) - Math.atan2(ball[1] - pivotY, ball[0] - pivotX)) < 1e-9,
  );
});

pageTest('the keys launch a pinball, which scores', 'pinball', DESKTOP, async (page) => {
  await goToStep(page, 10);
  await page.keyboard.down('ArrowDown');
  await pressStep(page, 60);
  await page.keyboard.up('ArrowDown');
  await page.keyboard.down('ArrowLeft');
  await pressStep(page, 180);
  assert.notEqual((await readout(page)).Score, '0');
  await screenshot(page, 'pinball-in-play');
});

pageTest('a pull shoots a bird, which breaks glass', 'slingshot', DESKTOP, async (page) => {
  await goToStep(page, 60);
  await dragThrough(page, [[-10, 2], [-13, 1.76]]); // prettier-ignore
  await screenshot(page, 'slingshot-aiming');
  await page.mouse.up();
  await pressStep(page, 75);
  assert.notEqual((await readout(page))['Panes broken'], '0');
  await screenshot(page, 'slingshot-in-play');
});

pageTest(
  'the gun shows its aiming line, and a rewind fills its crater in',
  'artillery',
  DESKTOP,
  async (page) => {
    await goToStep(page, 60);
    const isPainted = (point) =>
      page.$eval(
        '#canvas',
        (canvas, point) => {
          const [x, y] = playground.camera.toScreen(point);
          return canvas
            .getContext('2d')
            .getImageData(x - 10, y - 10, 20, 20)
            .data.some(Boolean);
        },
        point,
      );
    // A full pull, of 3 m, gives 17 m/s.
    const [vx, vy] = [1.05, 2.1].map((pull) => (17 * pull) / 3);
    const apex = [-11 + (vx * vy) / 9.81, 3 + vy ** 2 / (2 * 9.81)];
    const mark = await page.inputValue('#scrubber');
    assert.equal(await isPainted(apex), false);
    await dragThrough(page, [[-11, 3], [-12.05, 0.9]]); // prettier-ignore
    assert.equal(await isPainted(apex), true);
    await screenshot(page, 'artillery-aiming');
    await page.mouse.up();
    await pressStep(page, 184);
    await screenshot(page, 'artillery-blast');
    await pressStep(page, 20);
    const [x, y] = await page.evaluate(() => playground.player.run.state.blast.position);
    assert.equal(await isPainted([x, y - 0.8]), false);
    await scrubTo(page, mark);
    assert.equal(await isPainted([x, y - 0.8]), true);
  },
);

async function checkCrossing(page, size) {
  assert.equal((await readout(page)).Beams, '23/24');
  await page.keyboard.down('ArrowRight');
  await pressStep(page, 160);
  await screenshot(page, `bridge-under-load-${size}`);
  await pressStep(page, 200);
  assert.match(await page.innerText('#notice'), /Across, on 23 beams/);
}

pageTest('the mouse builds a bridge, and the car drives over it', 'bridge', DESKTOP, async (page) => {
  await goToStep(page, 0);
  await clickAt(page, [5, 0]);
  assert.equal((await readout(page)).Beams, '9/24');
  for (const stroke of [
    ...TRUSS,
    [
      [4, 0],
      [6, 0],
    ],
  ]) {
    // prettier-ignore
    await dragThrough(page, stroke);
    await page.mouse.up();
  }
  await nextFrame(page);
  await checkCrossing(page, 'desktop');
});

chromiumTest('a finger builds a bridge', 'bridge', PHONE, async (page) => {
  await goToStep(page, 0);
  const touch = await touchScreen(page);
  for (const stroke of TRUSS) {
    for (const [i, point] of stroke.entries()) {
      await touch(i === 0 ? 'touchStart' : 'touchMove', await pixelOf(page, point));
      await nextFrame(page);
    }
    await touch('touchEnd');
  }
  await nextFrame(page);
  await checkCrossing(page, 'phone');
});

pageTest('the flag ends the platformer, and Reset starts it again', 'platformer', DESKTOP, async (page) => {
  await page.evaluate(() => (playground.player.run.world.characters[0].position = [37, 2.2]));
  await page.keyboard.down('ArrowRight');
  await page.getByText('You made it').waitFor();
  await screenshot(page, 'platformer-ending');
  await page.click('#reset');
  await nextFrame(page);
  assert.equal(await page.textContent('#notice'), '');
});

test('where a policy forbids WebAssembly, the engine falls back and gives the same hash', async () => {
  const inNode = play(startScene(scenes.ragdolls), 3).world.hash();
  const check = (backend) => async (page) => {
    await goToStep(page, 180);
    assert.equal(await page.textContent('#backend'), backend);
    assert.equal(await hash(page), inNode);
  };
  await visit(`${urls.usual}play/#ragdolls`, DESKTOP, check('WebAssembly SIMD'));
  // Firefox logs the refusal.
  await visit(`${urls.noWebAssembly}play/#ragdolls`, DESKTOP, check('Plain JavaScript'), {
    expected: /blocked WebAssembly/,
  });
});
