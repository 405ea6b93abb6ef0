import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { maxImportCircle } from './scripts/max-import-circle.mjs';

/** The folders of src. Each may import only from itself and those before it. */
const LAYERS = ['math', 'shapes', 'broadphase', 'narrowphase', 'query', 'dynamics', 'debug'];

/** The same within src/dynamics. */
const DYNAMICS_LAYERS =
  'state kernel islands contacts joints bodies solver impacts queries zones step.ts character snapshots api'.split(
    ' ',
  );

/** JavaScript engines may round these differently, or give different results from run to run. */
const INEXACT_MATH =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow random sin sinh tan tanh';

/** The gl-matrix functions that call them. */
const INEXACT_GL_MATRIX = {
  vec2: 'angle signedAngle rotate random length len distance dist',
  mat2d: 'rotate fromRotation frob',
};

const message = 'Results must have the same bits on every engine. Use arithmetic, Math.sqrt or src/math.';

const inexactFunctions = Object.entries({ Math: INEXACT_MATH, ...INEXACT_GL_MATRIX }).flatMap(
  ([object, names]) => names.split(' ').map((property) => ({ object, property, message })),
);

const layering = LAYERS.map((layer, index) => {
  const forbidden = [...LAYERS.slice(index + 1).map((later) => `${later}/`), 'index\\.js$'];
  const pattern = {
    regex: `^(\\.\\./)+(${forbidden.join('|')})`,
    message: `Imports point up this list only: ${LAYERS.join(', ')}.`,
  };
  return {
    files: [`src/${layer}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [pattern] }] },
  };
});

const dynamicsZones = DYNAMICS_LAYERS.map((layer, index) => ({
  target: `./src/dynamics/${layer}`,
  from: './src/dynamics',
  except: DYNAMICS_LAYERS.slice(0, index + 1).map((earlier) => `./${earlier}`),
  message: `Imports point up this list only: ${DYNAMICS_LAYERS.join(', ')}.`,
}));

export default defineConfig(
  globalIgnores(['**/dist', '**/build', '**/*.generated.*']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': ['error', { destructuring: 'all' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { ignores: ['src/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', 400],
      'no-restricted-properties': ['error', ...inexactFunctions],
      'no-restricted-syntax': ['error', { selector: "[operator='**'], [operator='**=']", message }],
    },
  },
  layering,
  {
    files: ['src/**/*.ts'],
    plugins: { 'import-x': importX, carom: { rules: { 'max-import-circle': maxImportCircle } } },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: dynamicsZones }],
      // No circle at all through values, and only small ones through types.
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'carom/max-import-circle': ['error', 6],
    },
  },
  // The handles name each other's types: a body's events name joints, and each joint names its bodies.
  { files: ['src/dynamics/api/**'], rules: { 'carom/max-import-circle': 'off' } },
  {
    // A handle's accessors are made from its table of options, and an interface of the same name declares them.
    // So are the methods of Phaser's sprites and images that have bodies.
    files: ['src/dynamics/api/**', 'src/phaser/game-objects.ts'],
    rules: {
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
    },
  },
  // In AssemblyScript, `==` is the comparison.
  { files: ['src/dynamics/**/assembly/**'], rules: { eqeqeq: 'off' } },
);
