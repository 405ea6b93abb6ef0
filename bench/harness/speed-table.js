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

/** The lowest of a kind of ratio among some rows, and its scene. */
function lowestCell(rows, key) {
  const [lowest] = rows.toSorted((a, b) => a[key] - b[key]);
  return `${figure(lowest[key])}, \`${lowest.name}\``;
}

function summaryCells({ title, members, floor }, floors) {
  const rated = members.filter(({ ratio }) => ratio !== undefined);
  const value = Math.exp(mean(rated, ({ ratio }) => Math.log(ratio)));
  const isWhole = rated.length === members.length;
  const judgement = floor ? [floor, verdict(value >= floor && isWhole)] : ['–', '–'];
  return [
    `${title} (${isWhole ? '' : `${rated.length} of `}${members.length})`,
    figure(value),
    lowestCell(rated, 'ratio'),
    lowestCell(rated, 'worstRatio'),
    ...(floors ? judgement : []),
  ];
}

/** A suite has a row of its own only if all of it was raced. */
function printSummary(rows, floors) {
  const wholeSuites = Object.values(suites)
    .map((suite) => ({ ...suite, members: rows.filter(({ name }) => name in suite.scenes) }))
    .filter((suite) => suite.members.length === Object.keys(suite.scenes).length);
  const sets = [...wholeSuites, { title: 'All these scenes', members: rows }].filter(
    ({ members }) => members.filter(({ ratio }) => ratio !== undefined).length > 1,
  );
  if (sets.length === 0) return;
  console.log();
  const floorTitles = floors ? ['Floor', 'Met'] : [];
  printHeader(['Scenes', 'Geometric mean', 'Lowest ratio', 'Lowest worst-step ratio', ...floorTitles]);
  for (const set of sets) printRow(summaryCells(set, floors));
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
  printSummary(rows, floors);
  printList('Notes', everyResult.flatMap(notesOn));
  printStages(everyResult);
  return !rows.some(({ carom }) => carom?.fault);
}
