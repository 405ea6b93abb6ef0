// The minifier's options. It shortens the names of internal properties as it minifies the script build, and the modules
// of the engine then get the same names. That makes a program's bundle smaller, and keeps the hidden members of handles
// clear of the properties that a game adds.
import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import { minifySync } from 'vite';
import { findReservedNames } from './reserved-names.mjs';

/** The entries that use internal names. The others use only published ones, and keep their own as they are. */
export const ENGINE_ENTRIES = ['index', 'core', 'canvas', 'svg', 'scene'];

const OTHER_SOURCES = /\/src\/(tiled|physics-editor|terrain|phaser)/;

const CHARACTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$_'];

/** The names of one or two characters that do not match `pattern`. Reserving them makes the minifier choose others. */
const namesUnlike = (pattern) =>
  CHARACTERS.flatMap((first) => [first, ...CHARACTERS.map((second) => first + second)]).filter(
    (name) => !pattern.test(name),
  );

/**
 * Rollup plugins. The declarations must be written before `minify` runs on the script build, and that before `shorten`
 * runs on a module.
 */
export function minifiers(program) {
  const mangleCache = {};
  const shortened = new Map();
  let names;

  function minify(code, options) {
    const result = minifySync('carom.js', code, { ...options, sourcemap: true });
    if (result.errors.length > 0) throw new Error(result.errors[0].message);
    Object.assign(mangleCache, result.mangleCache);
    return result;
  }

  const handles = {
    name: 'shorten-handles',
    renderChunk(code) {
      names = findReservedNames(
        [...ENGINE_ENTRIES, 'shared'].map((entry) => readFileSync(`dist/${entry}.d.ts`, 'utf8')),
        program
          .getSourceFiles()
          .filter((file) => !file.isDeclarationFile && !OTHER_SOURCES.test(file.fileName)),
        program.getTypeChecker(),
      );
      // These get names with a `$`.
      const mangleProps = {
        include: new RegExp(`^(${names.ofHandles.join('|')})$`),
        reserved: [...names.reserved, ...namesUnlike(/\$/)],
      };
      return minify(code, { compress: false, mangle: false, mangleProps });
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
          reserved: [...names.reserved, ...Object.values(mangleCache), ...namesUnlike(/^(.|[a-z]{2})$/)],
        },
      }),
  };
  const shorten = {
    name: 'shorten-names',
    async transform(code, id) {
      const mangleProps = new RegExp(`^(${Object.keys(mangleCache).join('|')})$`);
      if (!shortened.has(id))
        shortened.set(
          id,
          await transform(code, { mangleProps, mangleCache, sourcemap: true, sourcesContent: false }),
        );
      return shortened.get(id);
    },
  };
  return { minify: [handles, rest], shorten };
}
