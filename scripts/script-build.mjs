// The Rollup configuration of dist/carom.min.js, for script tags. It is the only file whose names are shortened.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { minifySync } from 'vite';
import { findReservedNames } from './reserved-names.mjs';
import { SHORT_NAMES } from './tidy-plain-kernel.mjs';

const ENTRY = path.resolve('src/global.js');

/** The entries that src/global.ts exports. Their declarations must have been written already. */
const DECLARATIONS = ['dist/index.d.ts', 'dist/canvas.d.ts', 'dist/svg.d.ts'];

/** The order of the folders in the file. gzip looks back only 32 kB, so code that is alike should lie together. */
const FOLDERS = ['math','shapes','shapes/decompose','narrowphase','broadphase','query','query/visibility',...['state','kernel','kernel/subjects','islands','contacts','joints','bodies','solver','impacts','zones','queries','character','snapshots','api','api/joints'].map(x=>'dynamics/'+x),'debug'];

const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$_'];

/** The names of one or two characters that do not match `pattern`. Reserving them makes the minifier choose others. */
const namesUnlike = (pattern) =>
  CHARACTERS.flatMap((first) => [first, ...CHARACTERS.map((second) => first + second)]).filter(
    (name) => !pattern.test(name),
  );

/** A plugin that has the entry import the modules of `FOLDERS`, in order, after what it imports first. */
function orderModules(program) {
  const files = program.getRootFileNames().map((file) => path.resolve(file)).sort();
  const imports = FOLDERS.flatMap((folder) =>
    files
      .filter((file) => path.dirname(file) === path.resolve('src', folder))
      .map((file) => `import './${folder}/${path.parse(file).name}.js';`),
  );
  return {
    name: 'order-modules',
    transform: (code, id) =>
      id === ENTRY ? { code: `import './dynamics/kernel/kernel.generated.js';${imports.join('')}${code}`, map: null } : null,
  };
}

function minify(code, options) {
  const result = minifySync('carom.js', code, { ...options, sourcemap: true });
  if (result.errors.length > 0) throw new Error(result.errors[0].message);
  return result;
}

/** Two plugins. The first shortens the hidden members of handles, and the second everything else. */
function shortenNames(program) {
  let reserved;
  const handles = {
    name: 'shorten-handles',
    renderChunk(code, { moduleIds }) {
      const names = findReservedNames(
        DECLARATIONS.map((file) => readFileSync(file, 'utf8')),
        moduleIds.flatMap((id) => program.getSourceFile(id.replace(/\.js$/, '.ts')) ?? []),
        program.getTypeChecker(),
      );
      // These begin with `$` or `_`, to keep clear of the properties that a program adds.
      const mangleProps = {
        include: new RegExp(`^(${names.ofHandles.join('|')})$`),
        reserved: [...names.reserved, ...namesUnlike(/^\$/)],
      };
      const result = minify(code, { compress: false, mangle: false, mangleProps });
      reserved = [...names.reserved, ...Object.values(result.mangleCache)];
      return result;
    },
  };
  const rest = {
    name: 'minify',
    renderChunk: (code) =>
      minify(code, {
        compress: { target: 'es2022' },
        mangle: { reserved: Object.values(SHORT_NAMES) },
        // Lower-case letters gzip best.
        mangleProps: { include: /.../, reserved: [...reserved, ...namesUnlike(/^(.|[a-z]{2})$/)] },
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
    output: { file: 'dist/carom.min.js', format: 'iife', name: 'carom', sourcemap: true, sourcemapExcludeSources: true },
  };
}
