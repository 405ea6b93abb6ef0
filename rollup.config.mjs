import { readFileSync } from 'node:fs';
import path from 'node:path';
import { compile } from './scripts/compile.mjs';

const { exports, dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** The package's entries: `carom`, `carom/canvas` and so on. `carom/core` is bundled with the main one. */
const ENTRIES = Object.values(exports)
  .flatMap((entry) => (entry.import ? path.parse(entry.import.default).name : []))
  .filter((entry) => entry !== 'core');

const DEPENDENCIES = Object.keys({ ...dependencies, ...peerDependencies });

/** These come only as ES modules, which Node cannot `require` before 20.19. A CommonJS file has its own copy. */
const ESM_ONLY = ['clipper2-ts', 'earcut', 'svg-pathdata'];

const MAIN = path.resolve('src/index.js');

/** Warnings such as an unresolved import mean a broken package. Classes may refer to each other in a cycle. */
function onwarn(warning) {
  if (!['CIRCULAR_DEPENDENCY', 'UNUSED_EXTERNAL_IMPORT'].includes(warning.code))
    throw new Error(warning.message);
}

/** The lesser entries import the main one, to share its classes. */
const shareMain = {
  name: 'share-main',
  resolveId: (id, importer) =>
    importer && path.resolve(path.dirname(importer), id) === MAIN
      ? { id: './index.js', external: true }
      : null,
};

/** The licences of the packages that a chunk has a copy of, as comments. */
function licencesOf({ moduleIds }) {
  return ESM_ONLY.filter((name) => moduleIds.some((id) => id.includes(path.join('node_modules', name))))
    .map((name) => `/*! ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}*/`)
    .join('\n');
}

/** Bundles src/`entry`.`from` as each of `outputs`. Dependencies stay outside, but for those in `copied`. */
function bundle(entry, from, plugins, outputs, copied = []) {
  const outside = DEPENDENCIES.filter((name) => !copied.includes(name));
  // The main entry and the core have their classes in a file that both import.
  const names = entry === 'index' ? [entry, 'core'] : [entry];
  return {
    input: Object.fromEntries(names.map((name) => [name, `src/${name}.${from}`])),
    external: (id) => outside.some((name) => `${id}/`.startsWith(`${name}/`)),
    makeAbsoluteExternalsRelative: false,
    plugins: [shareMain, ...plugins],
    onwarn,
    output: outputs.map(({ to, format, main }) => ({
      dir: 'dist',
      entryFileNames: `[name].${to}`,
      chunkFileNames: `shared.${to}`,
      minifyInternalExports: false,
      format,
      banner: licencesOf,
      // The maps lead to src, which is in the package.
      sourcemap: from === 'js',
      sourcemapExcludeSources: true,
      paths: { './index.js': main },
    })),
  };
}

/** `rollup -c --configQuick` builds the ES modules alone, checks no types, and shortens no names. */
export default async function configure({ configQuick: quick = false }) {
  const compiled = compile({ quick });
  const esm = { to: 'js', format: 'es', main: './index.js' };
  const cjs = { to: 'cjs', format: 'cjs', main: './index.cjs' };
  if (quick) return ENTRIES.map((entry) => bundle(entry, 'js', [compiled], [esm]));

  const { nodeResolve } = await import('@rollup/plugin-node-resolve');
  const { dts } = await import('rollup-plugin-dts');
  const { scriptBuild } = await import('./scripts/script-build.mjs');
  const { ENGINE_ENTRIES, minifiers } = await import('./scripts/minify.mjs');
  const { minify, shorten } = minifiers(compiled.api.program);
  const types = [
    { ...esm, to: 'd.ts' },
    { ...cjs, to: 'd.cts', format: 'es' },
  ];
  return [
    ...ENTRIES.map((entry) => bundle(entry, 'd.ts', [compiled, dts()], types)),
    { ...scriptBuild(compiled, minify), onwarn },
    ...ENTRIES.flatMap((entry) =>
      entry === 'terrain'
        ? [
            bundle(entry, 'js', [compiled], [esm]),
            bundle(entry, 'js', [compiled, nodeResolve()], [cjs], ESM_ONLY),
          ]
        : bundle(entry, 'js', ENGINE_ENTRIES.includes(entry) ? [compiled, shorten] : [compiled], [esm, cjs]),
    ),
  ];
}
