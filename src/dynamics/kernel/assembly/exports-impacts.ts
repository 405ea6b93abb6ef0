// The functions that subjects/impacts.ts declares.

export { filterImpactCandidates } from './impact-candidates';
export { searchCandidates, searchContact, searchEdges } from './predict';
export { advanceJointed, closeJoints, finishStep, loadStrike, strikeGroup } from './group-impacts';
