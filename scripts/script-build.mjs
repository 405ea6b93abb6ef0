// The Rollup configuration of dist/carom.min.js, for script tags.
import path from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';

const ENTRY = path.resolve('src/global.js');

/** This comes first, where gzip gives its text blocks of their own. */
const KERNEL = 'dynamics/kernel/kernel.generated';

/** The order of the folders in the file. gzip looks back only 32 kB, so code that is alike should lie together. */
const FOLDERS = [
  'broadphase',
  'narrowphase',
  'query',
  'query/visibility',
  'shapes',
  'shapes/decompose',
  'dynamics/state',
  'dynamics/bodies',
  'dynamics/islands',
  'dynamics/contacts',
  'math',
  'dynamics/solver',
  'dynamics/joints',
  'dynamics/impacts',
  'dynamics/zones',
  'dynamics/character',
  'dynamics/queries',
  'dynamics/kernel',
  'dynamics/snapshots',
  'dynamics/api',
  'dynamics/kernel/subjects',
  'debug',
  'dynamics/api/joints',
];

/** A plugin that bundles `ENTRY` with its modules in the order of `FOLDERS`, as far as their imports allow. */
function orderModules(program) {
  const files = program.getRootFileNames().map((file) => path.parse(path.resolve(file)));
  const modules = FOLDERS.flatMap((folder) =>
    files.filter(({ dir }) => dir === path.resolve('src', folder)).map(({ name }) => `${folder}/${name}`),
  );
  const imports = [KERNEL, ...modules].map((name) => `import './${name}.js';`).join('');
  return {
    name: 'order-modules',
    transform: (code, id) => (id === ENTRY ? { code: imports + code, map: null } : null),
  };
}

/** `compiled` is the plugin of compile.mjs, and `minify` those of minify.mjs. */
export function scriptBuild(compiled, minify) {
  const { program } = compiled.api;
  return {
    input: ENTRY,
    plugins: [compiled, nodeResolve(), orderModules(program), ...minify],
    output: {
      file: 'dist/carom.min.js',
      format: 'iife',
      name: 'carom',
      sourcemap: true,
      sourcemapExcludeSources: true,
    },
  };
}
