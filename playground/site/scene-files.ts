/** What the site holds for each scene: a picture, links, and a page to download. */
import { build } from 'esbuild';
import { scenes } from '../../examples/index.js';
import { drawThumbnail } from '../../examples/support/picture.js';
import { play, startScene } from '../../examples/support/scene.js';
import { escapeHtml } from './html.js';
import { writeProgram } from './program.js';
import { type Files, inProject, readText } from './project.js';

/** In seconds, for a scene that gives none. */
const PICTURE_TIME = 1.5;

const IMPORT = /^import (\{[^}]*\}) from '(.+)';$/gm;

/** gl-matrix's own build for a script tag, with its licence. It makes the global `glMatrix`. */
const GL_MATRIX = 'node_modules/gl-matrix/gl-matrix-min.js';

const globalOf = (entry: string) => (entry === 'gl-matrix' ? 'glMatrix' : 'carom');

/** A picture of each scene, drawn from the scene itself. */
export function drawPictures(): Files {
  return new Map(
    Object.entries(scenes).map(([name, scene]) => [
      `pictures/${name}.svg`,
      drawThumbnail(play(startScene(scene), scene.pictureTime ?? PICTURE_TIME)),
    ]),
  );
}

/** A link to each scene, with its picture. `root` leads to the site's root, and `playground` to that page. */
export function sceneLinks(root: string, playground: string, { summaries = false } = {}): string {
  const links = Object.entries(scenes).map(([name, { title, summary }]) => {
    const picture = `<img src="${root}pictures/${name}.svg" alt="" width="400" height="290" loading="lazy">`;
    const about = summaries ? `<span>${escapeHtml(summary)}</span>` : '';
    return `<a href="${playground}#${name}">${picture}<b>${escapeHtml(title)}</b>${about}</a>`;
  });
  return links.join('\n');
}

/** A script that puts all that these entries of the package export into the global `carom`. */
async function bundleEngine(entries: string[]): Promise<string> {
  const { outputFiles } = await build({
    stdin: {
      contents: entries.map((entry) => `export * from '${entry}';`).join(''),
      resolveDir: inProject('.'),
    },
    bundle: true,
    minify: true,
    globalName: 'carom',
    write: false,
  });
  return outputFiles[0].text;
}

/** For each scene, one page that holds its program, the engine and gl-matrix, and so needs no server. */
export async function writeDownloads(): Promise<Files> {
  const files: Files = new Map();
  const engines = new Map<string, string>();
  for (const [name, { title }] of Object.entries(scenes)) {
    const { js } = await writeProgram(name);
    const entries = Array.from(js.matchAll(IMPORT), (match) => match[2]).filter(
      (entry) => globalOf(entry) === 'carom',
    );
    const engine = engines.get(entries.join()) ?? (await bundleEngine(entries));
    engines.set(entries.join(), engine);
    files.set(
      `downloads/${name}.html`,
      `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)} · carom</title>
<body>
<script type="module">
${js.replace(IMPORT, (_line, names, entry) => `const ${names} = ${globalOf(entry)};`)}</script>
<!-- The engine, and gl-matrix. A module runs once the page is read, so the script above can use them. -->
<script>${engine}</script>
<script>${readText(GL_MATRIX)}</script>
`,
    );
  }
  return files;
}
