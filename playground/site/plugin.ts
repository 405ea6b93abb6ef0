/** The Vite plugin that makes one site of the front page, the playground, the manual and the API reference. */
import { basename, extname } from 'node:path';
import type { Plugin } from 'vite';
import { readApi } from './api-entries.js';
import { highlightLines, siteHeader } from './html.js';
import { firstBlock, writeManual } from './manual.js';
import { packPackage, TARBALL } from './package-files.js';
import { type Listings, writeProgram } from './program.js';
import type { Files } from './project.js';
import { writeReference } from './reference.js';
import { drawPictures, sceneLinks, writeDownloads } from './scene-files.js';
import { starterLinks, zipStarters } from './starters.js';
import { writeTheme } from './theme.js';

type Maker = (warn: (message: string) => void) => Files | Promise<Files>;

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

function once<Result>(make: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= make());
}

const api = once(readApi);
const tarball = once(packPackage);

/** What makes each folder or file at the site's root. The development server makes the slow ones only once. */
const MAKERS = new Map<string, Maker>([
  ['theme', writeTheme],
  ['manual', async (warn) => writeManual((await api()).entries, warn)],
  ['pictures', once(drawPictures)],
  ['downloads', writeDownloads],
  ['api', once(async () => writeReference(await api()))],
  ['starters', async () => zipStarters(await tarball())],
  [TARBALL, tarball],
]);

/** Builds the site's generated files, or serves each when it is asked for. */
export function site(): Plugin {
  return {
    name: 'carom-site',
    enforce: 'pre',

    /** `scene.ts?program` is the scene as a whole program, in HTML. */
    async load(id) {
      if (!id.endsWith('.ts?program')) return null;
      const { ts, js } = await writeProgram(basename(id, '.ts?program'));
      const listings: Listings = { ts: highlightLines(ts, 'ts'), js: highlightLines(js, 'js') };
      return `export default ${JSON.stringify(listings)};`;
    },

    transformIndexHtml: (html) =>
      html
        .replace('<!-- site header -->', () => siteHeader('index.html'))
        .replace('<!-- install commands -->', () => firstBlock('sh'))
        .replace('<!-- first program -->', () => `<pre><code>${firstBlock('js')}</code></pre>`)
        .replace('<!-- starters -->', () => starterLinks('./'))
        .replace('<!-- scene cards -->', () => sceneLinks('./', './play/', { summaries: true }))
        .replace('<!-- scene links -->', () => sceneLinks('../', ''))
        .replaceAll('{package}', TARBALL),

    async generateBundle() {
      for (const make of MAKERS.values()) {
        const files = await make((message) => this.warn(message));
        for (const [fileName, source] of files) this.emitFile({ type: 'asset', fileName, source });
      }
    },

    configureServer({ middlewares, config }) {
      middlewares.use(async ({ url = '/' }, response, next) => {
        try {
          const path = decodeURI(url.split('?')[0]).replace(/\/$/, '/index.html').slice(1);
          const files = await MAKERS.get(path.split('/')[0])?.((message) => config.logger.warnOnce(message));
          if (!files?.has(path)) return next();
          response.setHeader('Content-Type', CONTENT_TYPES[extname(path)] ?? 'application/octet-stream');
          response.end(files.get(path));
        } catch (error) {
          next(error);
        }
      });
    },
  };
}
