// The functions that subjects/contacts.ts declares.

export { prefetchContacts } from './prefetch';
export {
  classifyContact,
  releaseContact,
  solveContact,
  updateActiveContacts,
  updateRemeasuredContacts,
} from './update-contacts';
