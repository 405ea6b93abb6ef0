// Makes a game's project around the packed package, and opens it in Chromium.
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../package/install.js';

/** The folder in the checkout's node_modules of each version of Phaser. */
export const VERSIONS = { '3.90': 'phaser3', 4: 'phaser' };

/** A copy of the project `installed`, with this version of Phaser and the programs of this folder. */
export function addPhaser(installed, version) {
  const project = `${installed}-${version}`;
  mkdirSync(project);
  cpSync(installed, project, { recursive: true });
  symlinkSync(join(root, 'node_modules', VERSIONS[version]), join(project, 'node_modules/phaser'));
  for (const name of ['page.js', 'typed.ts']) cpSync(join(import.meta.dirname, name), join(project, name));
  return project;
}

/** Bundles page.js, and opens it. `play(fn, config)` boots a game there, and returns what `fn` does with it. */
export async function openProject(browser, project, version) {
  const entryPoints = [join(project, 'page.js')];
  const [bundle] = buildSync({ entryPoints, bundle: true, write: false, logLevel: 'error' }).outputFiles;
  const page = await browser.newPage({ viewport: { width: 800, height: 480 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on(
    'console',
    (message) => ['error', 'warning'].includes(message.type()) && errors.push(message.text()),
  );
  await page.setContent('<body style="margin: 0">');
  await page.addScriptTag({ content: bundle.text });
  return {
    page,
    errors,
    play: (fn, config = {}) => page.evaluate(`boot(${JSON.stringify(config)}).then(${fn})`),
    async photograph(name) {
      await page.evaluate('draw()');
      await page.screenshot({ path: join(root, `build/screenshots/phaser-${version}-${name}.png`) });
    },
  };
}
