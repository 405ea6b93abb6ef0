import { engines } from '../engines/index.js';
import { mean } from '../scenes/checks.js';
import { scenes, suites, WORST_FLOOR } from '../scenes/index.js';
import { figure, printHeader, printRow, verdict } from './markdown.js';
import { compare, isTimed } from './race.js';

function timeCell(result) {
  if (result?.fault) return 'wrong';
  return isTimed(result)
    ? `${figure(result.mean)} (${figure(result.worst)})${result.remark ? ' †' : ''}`
    : '–';
}

function floorCells({ name, carom, ratio, worstRatio }, soft) {
  const { floor: usualFloor, softFloor = usualFloor, worstFloor = WORST_FLOOR } = scenes[name];
  const floor = soft ? softFloor : usualFloor;
  const met = (value, least) => (value === undefined && !carom?.fault ? '–' : verdict(value >= least));
  return [floor, met(ratio, floor), worstFloor, met(worstRatio, worstFloor)];
}

function meanLine(title, rows, floor) {
  const ratios = rows.flatMap(({ ratio }) => ratio ?? []);
  if (ratios.length < 2) return [];
  const value = Math.exp(mean(ratios, Math.log));
  const count = ratios.length === rows.length ? rows.length : `${ratios.length} of ${rows.length}`;
  const judgement = floor
    ? ` Floor ${floor}, met: ${verdict(value >= floor && ratios.length === rows.length)}.`
    : '';
  return [`- Geometric mean over ${title} (${count}): **${figure(value)}**.${judgement}`];
}

function lowestLine(title, rows, key) {
  const [lowest, next] = rows.filter((row) => row[key] !== undefined).sort((a, b) => a[key] - b[key]);
  return next ? [`- ${title}: **${figure(lowest[key])}**, on \`${lowest.name}\`.`] : [];
}

/** A suite has a line of its own only if all of it was raced. */
function summaryOf(rows, floors) {
  const suiteLines = Object.values(suites).flatMap((suite) => {
    const members = rows.filter(({ name }) => name in suite.scenes);
    const isWhole = members.length === Object.keys(suite.scenes).length;
    return isWhole ? meanLine(suite.title, members, floors && suite.floor) : [];
  });
  return [
    ...meanLine('all these scenes', rows),
    ...suiteLines,
    ...lowestLine('Lowest ratio', rows, 'ratio'),
    ...lowestLine('Lowest worst-step ratio', rows, 'worstRatio'),
  ];
}

function notesOn({ scene, engine, fault, unsupported, remark }) {
  const note = fault ? `wrong, ${fault}` : (unsupported ?? (remark && `† ${remark}`));
  return note ? [`- \`${scene}\`, ${engines[engine].title}: ${note}`] : [];
}

function printList(title, lines) {
  if (lines.length > 0) console.log(`\n${title}:\n\n${lines.join('\n')}`);
}

function printStages(results) {
  const profiled = results.filter(({ stageTimes }) => stageTimes?.length > 0);
  if (profiled.length === 0) return;
  console.log();
  const stageTitles = profiled[0].stageTimes.map(([stage]) => `${stage}, ms`);
  printHeader(['Scene', ...stageTitles, 'script, ms', 'Worst step']);
  for (const { scene, stageTimes, script, worstStep } of profiled)
    printRow([scene, ...stageTimes.map(([, time]) => figure(time)), figure(script), worstStep]);
}

/**
 * Races each scene through `raceScene(name)` and prints the table, with `floors` beside the ratios if asked.
 * Returns false if carom's outcome was wrong anywhere. A missed floor is only reported, since timings depend
 * on the machine.
 */
export async function printSpeedTable({ sceneNames, engineNames }, raceScene, { floors, soft }) {
  if (soft) console.log('carom runs with `loadTolerance: Infinity`.\n');
  console.log('Milliseconds a step: the mean, and in brackets the worst.\n');
  const titles = engineNames.map((name) => engines[name].title);
  const floorTitles = floors ? ['Floor', 'Met', 'Worst-step floor', 'Met'] : [];
  printHeader(['Scene', ...titles, 'Ratio', 'Worst-step ratio', ...floorTitles, 'Hash']);
  const rows = [];
  for (const name of sceneNames) {
    const results = await raceScene(name);
    const row = { name, results, ...compare(results) };
    printRow([
      name,
      ...engineNames.map((engine) => timeCell(results.find((result) => result.engine === engine))),
      figure(row.ratio),
      figure(row.worstRatio),
      ...(floors ? floorCells(row, soft) : []),
      row.carom?.hash ? `\`${row.carom.hash}\`` : '–',
    ]);
    rows.push(row);
  }
  const everyResult = rows.flatMap(({ results }) => results);
  printList('Ratios', summaryOf(rows, floors));
  printList('Notes', everyResult.flatMap(notesOn));
  printStages(everyResult);
  return !rows.some(({ carom }) => carom?.fault);
}
