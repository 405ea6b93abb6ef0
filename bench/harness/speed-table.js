import { engines } from '../engines/index.js';
import { scenes } from '../scenes/index.js';
import { figure, printHeader, printRow, verdict } from './markdown.js';
import { compare, isTimed } from './race.js';

function timeCell(result) {
  if (result?.fault) return 'wrong';
  return isTimed(result) ? `${figure(result.mean)} (${figure(result.p99)})${result.remark ? ' †' : ''}` : '–';
}

function notesOn({ scene, engine, fault, unsupported, remark }) {
  const note = fault ? `wrong, ${fault}` : (unsupported ?? (remark && `† ${remark}`));
  return note ? [`- \`${scene}\`, ${engines[engine].title}: ${note}`] : [];
}

function printStages(results) {
  const profiled = results.filter(({ stageTimes }) => stageTimes?.length > 0);
  if (profiled.length === 0) return;
  console.log();
  printHeader(['Scene', ...profiled[0].stageTimes.map(([stage]) => `${stage}, ms`)]);
  for (const { scene, stageTimes } of profiled)
    printRow([scene, ...stageTimes.map(([, time]) => figure(time))]);
}

/**
 * Races each scene through `raceScene(name)` and prints the table. Returns false if carom's outcome was
 * wrong anywhere. A missed floor is only reported, since timings depend on the machine.
 */
export async function printSpeedTable(sceneNames, engineNames, raceScene) {
  console.log('Milliseconds a step: the mean, and in brackets the 99th percentile.\n');
  const titles = engineNames.map((name) => engines[name].title);
  printHeader(['Scene', ...titles, 'Ratio', 'Floor', 'Met', '99th met', 'Hash']);
  const everyResult = [];
  const ratios = [];
  for (const name of sceneNames) {
    const results = await raceScene(name);
    const { carom, peer, ratio } = compare(results);
    const { floor } = scenes[name];
    const verdicts = ratio
      ? [verdict(ratio >= floor), verdict(carom.p99 <= peer.p99)]
      : [carom?.fault ? verdict(false) : '–', '–'];
    const times = engineNames.map((engine) => timeCell(results.find((result) => result.engine === engine)));
    printRow([name, ...times, figure(ratio), floor, ...verdicts, carom?.hash ? `\`${carom.hash}\`` : '–']);
    everyResult.push(...results);
    if (ratio) ratios.push(ratio);
  }
  if (ratios.length > 1) {
    const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
    console.log(
      `\nGeometric mean of the ratios: **${figure(mean)}**, over ${ratios.length} of ${sceneNames.length} scenes.`,
    );
  }
  const notes = everyResult.flatMap(notesOn);
  if (notes.length > 0) console.log(`\n${notes.join('\n')}`);
  printStages(everyResult);
  return !everyResult.some(({ engine, fault }) => engine === 'carom' && fault);
}
