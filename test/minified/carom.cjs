// dist/carom.min.js as a module, which `npm run test:minified` gives the tests in the place of the ES modules.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');

module.exports = new Function(`${readFileSync(join(__dirname, '../../dist/carom.min.js'))}\nreturn carom;`)();
