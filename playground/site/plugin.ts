/** The Vite plugin that makes one site of the front page, the playground, the manual and the API reference. */
import { basename, extname } from 'node:path';
import type { Plugin } from 'vite';
import { highlightLines, siteHeader } from './html.js';
import { firstProgram, writeManual } from './manual.js';
import { packPackage, TARBALL, writeReference } from './package-files.js';
import { type Listings, writeProgram } from './program.js';
import type { Files } from './project.js';
import { drawPictures, sceneLinks, writeDownloads } from './scene-files.js';

type Maker = (warn: (message: string) => void) => Files | Promise<Files>;

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};

function once(make: Maker): Maker {
  let files: ReturnType<Maker> | undefined;
  return (warn) => (files ??= make(warn));
}

/** What makes each folder or file at the site's root. The development server makes the slow ones only once. */
const MAKERS = new Map<string, Maker>([
  ['manual', writeManual],
  ['pictures', once(drawPictures)],
  ['downloads', writeDownloads],
  ['api', once(writeReference)],
  [TARBALL, packPackage],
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
        .replace('<!-- site header -->', () => siteHeader('index.html', './manual/logo.svg'))
        .replace('<!-- first program -->', firstProgram)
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
