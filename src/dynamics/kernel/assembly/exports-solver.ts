// The functions that subjects/solver.ts declares.

export { integratePositions, integrateVelocities, readBodies, startBodies } from './bodies';
export { linkBlocks } from './coloring';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export {
  buildGroups,
  noteCoupledJoint,
  pushGroups,
  relaxGroups,
  takeCoupledJoint,
  takeLanes,
  warmGroups,
} from './correction';
export { chooseBodies } from './islands';
export { measureJoints } from './measure-joints';
export { unpackContacts } from './pack-contacts';
export { packJoints, unpackJoints } from './pack-joints';
export { solveJoints } from './solve-joints';
