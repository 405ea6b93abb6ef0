// The kernel's entry: the passes that touch every awake body or contact. They are written in AssemblyScript, each in
// the `assembly` folder of its stage, and scripts/build-kernel.mjs compiles them twice: to WebAssembly SIMD, and to
// plain JavaScript. It also derives their types for the TypeScript, to which a record is its address in bytes.

export { advanceBody, finalizeMotions, predictMotion } from '../bodies/assembly/motion';
export { predictMotions } from '../bodies/assembly/predict-motions';

export { commitBoxes } from '../contacts/assembly/broadphase/bounds';
export { fileChanged, findPairs, growBoxes } from '../contacts/assembly/broadphase/pairs';
export { fileCollider } from '../contacts/assembly/broadphase/tree-leaves';
export { searchTree } from '../contacts/assembly/broadphase/tree-search';
export { tidyTree } from '../contacts/assembly/broadphase/tree-sort';

export { measureContact } from '../contacts/assembly/site';
export { prefetchContacts } from '../contacts/assembly/prefetch';
export { findCrossings, sensorOverlaps } from '../contacts/assembly/sensors';
export { classifyContact, releaseContact } from '../contacts/assembly/update-contacts';
export { solveContact, updateActiveContacts } from '../solver/assembly/take-contacts';

export { readBodies } from '../solver/assembly/bodies';
export { linkBlocks } from '../solver/assembly/coloring';
export {
  buildGroups,
  noteCoupledJoint,
  takeCoupledJoint,
  takeLanes,
  wordsForLinks,
} from '../solver/assembly/correction';
export { chooseBodies, wordsForIslands } from '../solver/assembly/islands';
export { unpackContacts } from '../solver/assembly/pack-contacts';
export { packJoints, unpackJoints } from '../solver/assembly/pack-joints';
export { takeSubSteps } from '../solver/assembly/sub-steps';

export { filterImpactCandidates } from '../impacts/assembly/impact-candidates';
export { searchCandidates, searchContact, searchEdges } from '../impacts/assembly/predict';
export {
  advanceJointed,
  closeJoints,
  finishStep,
  loadStrike,
  strikeGroup,
} from '../impacts/assembly/group-impacts';
