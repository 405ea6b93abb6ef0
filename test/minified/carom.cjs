// dist/carom.min.js as a module, which `npm run test:minified` gives the tests in the place of the ES modules.
/* eslint-disable @typescript-eslint/no-require-imports -- Only CommonJS can export names that it does not list. */
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

module.exports = new Function(`${readFileSync(join(__dirname, '../../dist/carom.min.js'))}\nreturn carom;`)();
