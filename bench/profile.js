/**
 * `npm run bench:profile -- pile`: runs carom alone on a scene under `node --cpu-prof` and prints the
 * functions with the most self time. Given a `.cpuprofile` file, it reads that instead.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { benchPath, choose, readArguments, refuse } from './harness/command.js';
import { figure, printHeader, printRow } from './harness/markdown.js';
import { scenes } from './scenes/index.js';

function record(scene, inlining) {
  const file = `${scene}.cpuprofile`;
  const flags = ['--cpu-prof', `--cpu-prof-name=${file}`, '--cpu-prof-interval=250'];
  if (!inlining) flags.push('--no-turbo-inlining');
  spawnSync(process.execPath, [...flags, benchPath('speed.js'), scene, '--engines=carom'], {
    stdio: 'inherit',
  });
  console.log(`Wrote ${file}.\n`);
  return file;
}

/** `[label, milliseconds]` for each function, the costliest first. */
function selfTimes({ nodes, samples, timeDeltas }) {
  const labels = new Map(
    nodes.map(({ id, callFrame: { functionName, url, lineNumber } }) => [
      id,
      `${functionName || '(anonymous)'}${url ? ` ${basename(url)}:${lineNumber + 1}` : ''}`,
    ]),
  );
  const totals = new Map();
  samples.forEach((id, index) => {
    const label = labels.get(id);
    totals.set(label, (totals.get(label) ?? 0) + timeDeltas[index] / 1000);
  });
  return [...totals].sort((a, b) => b[1] - a[1]);
}

const options = readArguments({ top: { type: 'string', default: '25' }, 'no-inlining': { type: 'boolean' } });
if (options.names.length !== 1) refuse('Name one scene, or one .cpuprofile file.');
const [name] = options.names;
const file = name.endsWith('.cpuprofile')
  ? name
  : record(choose('scene', [name], scenes)[0], !options['no-inlining']);
if (!existsSync(file)) refuse(`There is no file ${file}.`);

const times = selfTimes(JSON.parse(readFileSync(file, 'utf8')));
const total = times.reduce((sum, [, time]) => sum + time, 0);
printHeader(['Self, %', 'ms', 'Function']);
for (const [label, time] of times.slice(0, Number(options.top))) {
  printRow([((100 * time) / total).toFixed(1), figure(time), label]);
}
