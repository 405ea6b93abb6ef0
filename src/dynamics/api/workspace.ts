// The scratch objects that all worlds share. Only one world is in a step at a time. The figures are for Node 20,
// in a world of 1,000 balls.
import { Manifold } from '../../narrowphase/manifold.js';
import { ProbeScratch } from '../character/probe.js';
import { ContactListScratch } from '../queries/list-contacts.js';
import { Workspace } from '../step.js';

/** For the stages of a step. One for each world would add 9 µs to the 27 of making it, and 4.6 kB before it grows. */
export const workspace = /* @__PURE__ */ new Workspace();

/** For the contacts of a body. With a new one each time, `getContacts` takes a fifth longer. */
export const contactListScratch = /* @__PURE__ */ new ContactListScratch();

/** For overlap queries. With a new one each time, a small `queryShape` takes over 1.6 times as long. */
export const overlapScratch = /* @__PURE__ */ new Manifold();

/** For characters. With a new one, and a new list of contacts, each time, a `move` takes 1.7 times as long. */
export const probeScratch = /* @__PURE__ */ new ProbeScratch();
