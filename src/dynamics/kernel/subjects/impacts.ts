// The impact stage: its header words and lists.
import { Section, Start } from '../header.js';
import type { Subject } from '../subject.js';

export const enum ImpactSetting {
  MaxImpacts = Start.Impacts / 2,
}

export const enum ImpactList {
  /** The bodies whose new paths may lead out of their boxes. */
  Deflected = Start.Impacts + Section.Lists,
  /** The contacts that may have a time of impact in this step. */
  Candidates,
}

export const IMPACTS: Subject = {
  tables: [],
  lists: [
    // A body that wakes in mid-step may be listed twice.
    { word: ImpactList.Deflected, words: ({ bodies }) => 2 * bodies.slots.capacity },
    { word: ImpactList.Candidates, growsInStep: true, words: ({ contacts }) => contacts.slots.capacity },
  ],
  writeSettings(settings, { doubles }) {
    doubles[ImpactSetting.MaxImpacts] = settings.maxImpactsPerBody;
  },
};
