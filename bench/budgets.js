/** `npm run bench:budgets`: growth, single calls, memory, size and the rest. `--floors` adds each one's budget. */
import { choose, installPeers, printEnvironment, readArguments } from './harness/command.js';
import { printHeader, printRow, verdict } from './harness/markdown.js';

const { names, floors } = readArguments({ floors: { type: 'boolean' } });
installPeers();

// Imported only once the peers are there.
const groups = {
  ...(await import('./budgets/standalone.js')),
  ...(await import('./budgets/calls.js')),
  ...(await import('./budgets/aiming.js')),
  ...(await import('./budgets/growth.js')),
  ...(await import('./budgets/raced.js')),
  ...(await import('./budgets/checkpoints.js')),
  ...(await import('./budgets/terrain.js')),
  ...(await import('./budgets/footprint.js')),
};
const chosen = choose('budget', names, groups);

printHeader(['What', 'Measured', ...(floors ? ['Budget', 'Met'] : [])]);
for (const name of chosen) {
  for await (const { what, measured, budget = '–', isMet } of groups[name]()) {
    const judgement = [budget, isMet === undefined ? '–' : verdict(isMet)];
    printRow([what, measured, ...(floors ? judgement : [])]);
    if (measured.startsWith('wrong')) process.exitCode = 1;
  }
}
printEnvironment(['@dimforge/rapier2d-compat', '@dimforge/rapier2d-simd-compat', 'sat']);
