// A starter's page, and what the tests do in it.
import { join } from 'node:path';
import { root } from '../package/install.js';

/** Runs in the page: each body that has a sprite, and how far that sprite is from it. */
function listThings() {
  const { world, sprites = world.bodies.map((body) => [body, body.gameObject]) } = globalThis.level;
  const shown = [...sprites].filter(([, sprite]) => sprite);
  return shown.map(([body, sprite]) => ({
    className: body.userData?.className,
    x: body.x,
    y: body.y,
    gap:
      Math.hypot(sprite.x - body.x, sprite.y - body.y) + Math.abs(Math.sin(sprite.rotation - body.rotation)),
  }));
}

/** Runs in the page: the colours of a picture at these points. */
async function readColors([url, points]) {
  const image = await createImageBitmap(await (await fetch(url)).blob());
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.subarray(0, 3)]);
}

export class GamePage {
  /** What the page has thrown or logged as an error. */
  errors = [];

  /** Opens the game, and waits until it has started or failed. `files` are served by name in place of its own. */
  static async open(browser, url, files = {}) {
    const game = new GamePage(await browser.newPage({ viewport: { width: 840, height: 600 } }));
    for (const [name, body] of Object.entries(files))
      await game.page.route(url + name, (route) =>
        route.fulfill(
          body === null
            ? { status: 404 }
            : { body: String(body), contentType: name.endsWith('.svg') ? 'image/svg+xml' : 'text/plain' },
        ),
      );
    await game.page.goto(url);
    await game.page.getByText('Loading…').waitFor({ state: 'detached' });
    return game;
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(90_000);
    page.on('pageerror', (error) => this.errors.push(error.stack));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  getStatus() {
    return this.page.getByRole('status').textContent();
  }

  getHero() {
    return this.page.evaluate(() => globalThis.level.hero.position);
  }

  listThings() {
    return this.page.evaluate(listThings);
  }

  /** Holds keys while the game's own clock runs, until `isDone` holds in the page. */
  async hold(keys, isDone, argument) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.page.waitForFunction(isDone, argument);
    for (const key of keys) await this.page.keyboard.up(key);
    // The game may read its keys only once a frame.
    await this.skip(0);
  }

  /** Runs the world for `seconds` at once, and waits for that to be drawn. With `from`, the hero starts there. */
  async skip(seconds, from) {
    await this.page.evaluate(
      async ([seconds, from]) => {
        const { world, hero } = globalThis.level;
        if (from) hero.position = from;
        for (let time = 0; time < seconds; time += world.timeStep) world.step();
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      },
      [seconds, from],
    );
  }

  /** Saves a picture of the canvas, and returns a function that gives its colours at points, as `rrggbb`. */
  async photograph(name) {
    const path = join(root, `build/screenshots/${name}.png`);
    const png = await this.page.locator('canvas').screenshot({ path });
    const url = `data:image/png;base64,${png.toString('base64')}`;
    return async (...points) =>
      (await this.page.evaluate(readColors, [url, points])).map((rgb) => Buffer.from(rgb).toString('hex'));
  }

  close() {
    return this.page.close();
  }
}
