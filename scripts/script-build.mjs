// The Rollup configuration of dist/carom.min.js, for script tags. It is the only file whose names are shortened.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { minifySync } from 'vite';
import { findReservedNames } from './reserved-names.mjs';

const ENTRY = path.resolve('src/global.js');

/** The types of what src/global.ts exports. They must have been written already. */
const DECLARATIONS = ['dist/index.d.ts', 'dist/shared.d.ts', 'dist/canvas.d.ts', 'dist/svg.d.ts'];

/** This comes first, where gzip gives its text blocks of their own. */
const KERNEL = 'dynamics/kernel/kernel.generated';

/** The order of the folders in the file. gzip looks back only 32 kB, so code that is alike should lie together. */
const FOLDERS = [
  'narrowphase',
  'math',
  'shapes',
  'shapes/decompose',
  'query',
  'query/visibility',
  'dynamics/state',
  'dynamics/kernel',
  'dynamics/kernel/subjects',
  'dynamics/bodies',
  'dynamics/islands',
  'dynamics/contacts',
  'dynamics/joints',
  'dynamics/solver',
  'dynamics/impacts',
  'dynamics/zones',
  'dynamics/queries',
  'dynamics/character',
  'dynamics/snapshots',
  'dynamics/api',
  'debug',
  'broadphase',
  'dynamics/api/joints',
];

const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$_'];

/** The names of one or two characters that do not match `pattern`. Reserving them makes the minifier choose others. */
const namesUnlike = (pattern) =>
  CHARACTERS.flatMap((first) => [first, ...CHARACTERS.map((second) => first + second)]).filter(
    (name) => !pattern.test(name),
  );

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

function minify(code, options) {
  const result = minifySync('carom.js', code, { ...options, sourcemap: true });
  if (result.errors.length > 0) throw new Error(result.errors[0].message);
  return result;
}

/** Two plugins. The first shortens the hidden members of handles, and the second everything else. */
function shortenNames(program) {
  let names, shortened;
  const handles = {
    name: 'shorten-handles',
    renderChunk(code, { moduleIds }) {
      names = findReservedNames(
        DECLARATIONS.map((file) => readFileSync(file, 'utf8')),
        moduleIds.flatMap((id) => program.getSourceFile(id.replace(/\.js$/, '.ts')) ?? []),
        program.getTypeChecker(),
      );
      // These begin with `$`, to keep clear of the properties that a program adds.
      const mangleProps = {
        include: new RegExp(`^(${names.ofHandles.join('|')})$`),
        reserved: [...names.reserved, ...namesUnlike(/^\$/)],
      };
      const result = minify(code, { compress: false, mangle: false, mangleProps });
      shortened = Object.values(result.mangleCache);
      return result;
    },
  };
  const rest = {
    name: 'minify',
    renderChunk: (code) =>
      minify(code, {
        compress: { target: 'es2022' },
        mangle: { reserved: names.classes },
        // Lower-case letters gzip best.
        mangleProps: {
          include: /.../,
          reserved: [...names.reserved, ...shortened, ...namesUnlike(/^(.|[a-z]{2})$/)],
        },
      }),
  };
  return [handles, rest];
}

/** `compiled` is the plugin of compile.mjs. */
export function scriptBuild(compiled) {
  const { program } = compiled.api;
  return {
    input: ENTRY,
    plugins: [compiled, nodeResolve(), orderModules(program), ...shortenNames(program)],
    output: {
      file: 'dist/carom.min.js',
      format: 'iife',
      name: 'carom',
      sourcemap: true,
      sourcemapExcludeSources: true,
    },
  };
}
