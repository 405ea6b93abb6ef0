// The passes that touch every awake body or contact, in AssemblyScript. scripts/build-kernel.mjs compiles them
// twice: to WebAssembly SIMD, and to plain JavaScript.

export { integratePositions, integrateVelocities, readBodies, solverBodyFor } from './bodies';
export { fitBox, predictMotions, commitBoxes } from './bounds';
export { linkBlocks } from './coloring';
export { prepareContacts, pushContacts, relaxContacts } from './contacts';
export { solveHinges, turnHinges } from './hinges';
export { prefetchContacts } from './prefetch';
export { advanceBody, finalizeMotions, predictMotion } from './motion';
export { unpackContacts } from './pack-contacts';
export { packHinges, unpackHinges } from './pack-hinges';
export {
  classifyContact,
  releaseContact,
  updateActiveContacts,
  updateRemeasuredContacts,
  solveContact,
} from './update-contacts';
export { filterImpactCandidates } from './impact-candidates';
