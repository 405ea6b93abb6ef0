/** `npm run bench`: carom against its peers, scene by scene. docs/benchmarks.md lists the options. */
import { installPeers, printEnvironment, readArguments } from './harness/command.js';
import { LINEUP_OPTIONS, readLineup } from './harness/lineup.js';
import { spawnInline, spawnThread } from './harness/node-thread.js';
import { race } from './harness/race.js';
import { printSpeedTable } from './harness/speed-table.js';

const options = readArguments(LINEUP_OPTIONS);
const lineup = readLineup(options);
const { sceneNames, engineNames, peerPackages, entrantsFor } = lineup;
if (peerPackages.length > 0) installPeers();

const spawn = engineNames.length === 1 && sceneNames.length === 1 ? spawnInline : spawnThread;
const isRight = await printSpeedTable(lineup, (scene) => race(entrantsFor(scene), spawn), options);
printEnvironment(peerPackages);
if (!isRight) process.exitCode = 1;
