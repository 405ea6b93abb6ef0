/** `npm run bench`: carom against its peers, scene by scene. docs/benchmarks.md lists the options. */
import { DEFAULT_ENGINES, engines } from './engines/index.js';
import { choose, installPeers, printEnvironment, readArguments, refuse } from './harness/command.js';
import { spawnInline, spawnThread } from './harness/node-thread.js';
import { race } from './harness/race.js';
import { printSpeedTable } from './harness/speed-table.js';
import { mainScenes, scenes } from './scenes/index.js';

const options = readArguments({
  engines: { type: 'string' },
  all: { type: 'boolean' },
  quick: { type: 'boolean' },
  stages: { type: 'boolean' },
  scale: { type: 'string', default: '1' },
});
const scale = Number(options.scale);
if (!(scale > 0 && Number.isFinite(scale)))
  refuse(`--scale must be a positive number, not "${options.scale}".`);

const sceneNames = choose('scene', options.names, scenes, Object.keys(mainScenes));

function enginesFor(scene) {
  const usual = options.quick ? ['carom', scenes[scene].rival ?? 'box2d'] : DEFAULT_ENGINES;
  return choose('engine', options.engines?.split(','), engines, options.all ? Object.keys(engines) : usual);
}

const engineNames = Object.keys(engines).filter((name) =>
  sceneNames.some((scene) => enginesFor(scene).includes(name)),
);
const peerPackages = engineNames.flatMap((name) => engines[name].packageName ?? []);
if (peerPackages.length > 0) installPeers();

const spawn = engineNames.length === 1 && sceneNames.length === 1 ? spawnInline : spawnThread;
const isRight = await printSpeedTable(sceneNames, engineNames, (scene) =>
  race(
    enginesFor(scene).map((engine) => ({ engine, scene, scale, stages: options.stages })),
    spawn,
  ),
);
printEnvironment(peerPackages);
if (!isRight) process.exitCode = 1;
