/** The parts of the site that other tools make from the package: its tarball and its API reference. */
import { execSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { rootFrom, siteLinks } from './html.js';
import { type Files, inProject, readText } from './project.js';

const { name, version } = JSON.parse(readText('package.json')) as { name: string; version: string };

/** The file that `npm pack` writes. */
export const TARBALL = `${name}-${version}.tgz`;

/** TypeDoc follows the system's theme until the reader picks one. The rest of the site is dark. */
const DARK_BY_DEFAULT = `<script>localStorage['tsd-theme'] ??= 'dark';</script>`;

/** Gives `write` an empty folder, and returns the files that it leaves there. */
async function collect(write: (folder: string) => unknown): Promise<Files> {
  const folder = mkdtempSync(join(tmpdir(), 'carom-site-'));
  try {
    await write(folder);
    const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    const files = paths.filter((path) => statSync(join(folder, path)).isFile());
    return new Map(files.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(folder, path))]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The package as it has been built, for `npm install`. */
export function packPackage(): Promise<Files> {
  return collect((folder) =>
    execSync(`npm pack --silent --ignore-scripts --pack-destination "${folder}"`, { cwd: inProject('.') }),
  );
}

/** TypeDoc's pages, with links to the rest of the site. */
export function writeReference(): Promise<Files> {
  return collect(async (folder) => {
    const { Application, PageEvent } = await import('typedoc');
    const app = await Application.bootstrapWithPlugins({
      options: inProject('typedoc.json'),
      tsconfig: inProject('tsconfig.json'),
      customCss: inProject('playground/styles/reference.css'),
      favicon: inProject('playground/logo.svg'),
      skipErrorChecking: true,
      logLevel: 'Error',
    });
    app.renderer.on(PageEvent.END, (page) => {
      const address = `api/${page.url}`;
      page.contents = page.contents
        ?.replace(/<a href="[^"]*" class="title">/, `<a href="${rootFrom(address)}" class="title">`)
        .replace('<body>', `$&${DARK_BY_DEFAULT}`)
        .replace('<div id="tsd-toolbar-links">', `$&${siteLinks(address)}`);
    });
    const project = await app.convert();
    if (!project) throw new Error('TypeDoc could not read the package.');
    await app.generateDocs(project, join(folder, 'api'));
  });
}
