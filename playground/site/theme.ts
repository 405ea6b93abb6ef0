/** The script, the styles and the logo that the site's pages share. */
import { buildSync } from 'esbuild';
import { type Files, inProject, readStyles, readText } from './project.js';

/** The files of `theme/`. The script is no module, so that it also runs from a disk. */
export function writeTheme(): Files {
  const entryPoints = [inProject('playground/manual/main.ts')];
  const { outputFiles } = buildSync({
    entryPoints,
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
  });
  return new Map([
    ['theme/script.js', outputFiles[0].text],
    ['theme/manual.css', readStyles('base', 'pages', 'code', 'manual', 'search')],
    ['theme/logo.svg', readText('playground/logo.svg')],
  ]);
}
