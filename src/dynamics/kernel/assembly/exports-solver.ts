// The functions that subjects/solver.ts declares.

export { integratePositions, integrateVelocities, readBodies, solverBodyFor } from './bodies';
export { linkBlocks } from './coloring';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export { linkJoint, listStrainedIslands } from './islands';
export { measureJoints } from './measure-joints';
export { unpackContacts } from './pack-contacts';
export { packJoints, unpackJoints } from './pack-joints';
export { applyRestitution } from './restitution';
export { solveJoints } from './solve-joints';
