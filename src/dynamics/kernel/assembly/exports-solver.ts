// The functions that subjects/solver.ts declares.

export { integratePositions, integrateVelocities, readBodies, solverBodyFor } from './bodies';
export { linkBlocks } from './coloring';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export { solveHinges, turnHinges } from './hinges';
export { unpackContacts } from './pack-contacts';
export { packHinges, unpackHinges } from './pack-hinges';
