/** The starter projects as downloads, each with the package inside. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { zipSync, type Zippable } from 'fflate';
import { readChapter } from './chapters.js';
import { escapeHtml } from './html.js';
import { TARBALL } from './package-files.js';
import { type Files, inProject, readText } from './project.js';

/** What running a starter in the checkout leaves in its folder. */
const LEFTOVERS = ['node_modules', 'dist', 'package-lock.json'];

/** A folder of examples/ that has a package.json. */
export interface Starter {
  folder: string;
  readme: string;
  /** Of the zip file, and of the one folder in it. */
  name: string;
}

/** Every starter. */
export function listStarters(): Starter[] {
  return readdirSync(inProject('examples'))
    .filter((name) => existsSync(inProject(`examples/${name}/package.json`)))
    .map((name) => ({
      folder: `examples/${name}`,
      readme: `examples/${name}/README.md`,
      name: `carom-${name}`,
    }));
}

/** Buttons that download these starters, and how to run one. `root` leads to the site's root. */
export function starterLinks(root: string, starters = listStarters()): string {
  const links = starters.map(
    ({ name, readme }) =>
      `<a class="button" href="${root}starters/${name}.zip" download>Download ${escapeHtml(readChapter(readme).title)}</a>`,
  );
  return `<p>A starter's download has carom inside. Unzip it, and run <code>npm install</code> and <code>npm run dev</code> in its folder.</p>
<div class="starters">${links.join('')}</div>`;
}

function readFolder(folder: string): Zippable {
  const found = readdirSync(inProject(folder), { withFileTypes: true });
  return Object.fromEntries(
    found
      .filter(({ name }) => !LEFTOVERS.includes(name))
      .map((item) => {
        const path = `${folder}/${item.name}`;
        return [item.name, item.isDirectory() ? readFolder(path) : readFileSync(inProject(path))];
      }),
  );
}

/** A zip file of each starter, which depends on its own copy of the tarball in `packed`. */
export function zipStarters(packed: Files): Files {
  const note = `This download has carom inside, as \`${TARBALL}\`. Run \`npm install\` and \`npm run dev\` here.`;
  return new Map(
    listStarters().map(({ folder, readme, name }) => {
      const manifest = JSON.parse(readText(`${folder}/package.json`)) as {
        dependencies: Record<string, string>;
      };
      manifest.dependencies.carom = `file:${TARBALL}`;
      const files: Zippable = {
        ...readFolder(folder),
        'package.json': Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`),
        'README.md': Buffer.from(readText(readme).replace('\n', `\n\n${note}\n`)),
        [TARBALL]: [Buffer.from(packed.get(TARBALL)!), { level: 0 }],
      };
      return [`starters/${name}.zip`, zipSync({ [name]: files })];
    }),
  );
}
