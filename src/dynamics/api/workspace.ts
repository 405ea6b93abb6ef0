// The scratch objects that all worlds share. Only one world is in a step at a time.
import { Manifold } from '../../narrowphase/manifold.js';
import { ProbeScratch } from '../character/probe.js';
import { ContactListScratch } from '../queries/list-contacts.js';
import { Workspace } from '../step.js';

/** For the stages of a step. */
export const workspace = /* @__PURE__ */ new Workspace();

/** For the contacts of a body. */
export const contactListScratch = /* @__PURE__ */ new ContactListScratch();

/** For overlap queries. */
export const overlapScratch = /* @__PURE__ */ new Manifold();

/** For characters. */
export const probeScratch = /* @__PURE__ */ new ProbeScratch();
