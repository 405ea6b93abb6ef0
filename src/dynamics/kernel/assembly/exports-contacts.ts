// The functions that subjects/contacts.ts declares.

export { measureContact } from './site';
export { prefetchContacts } from './prefetch';
export { findCrossings, sensorOverlaps } from './sensors';
export { classifyContact, releaseContact, solveContact, updateActiveContacts } from './update-contacts';
