// What characters add to a step: platforms carry them, and their filters bear on contacts.
import { carryCharacters, findStandings } from '../character/platforms.js';
import type { CharacterFilter } from '../character/probe.js';
import type { CharacterRecord } from '../state/query-records.js';
import type { State } from '../state/state.js';
import type { CharacterController } from './character-controller.js';
import { runStages } from './run-step.js';
import { attachSearch } from './search.js';
import { contactListScratch, probeScratch } from './workspace.js';
import { coreOf, type World } from './world.js';
import type { WorldCore } from './world-core.js';

/** The handle of each record. The state holds only the records. */
const handles = /* @__PURE__ */ new WeakMap<CharacterRecord, CharacterController>();

/** Makes `character` the handle of `record`, and has its world's steps take account of characters. */
export function attachCharacter(character: CharacterController, record: CharacterRecord): void {
  const core = attachSearch(character.body.worldCore);
  core.beforeHandlers = keepPoses;
  core.aroundStages = runWithCharacters;
  handles.set(record, character);
}

/** All the characters of a world, oldest first. Safe to loop over while removing. */
export function listCharacters(world: World): readonly CharacterController[] {
  return charactersOf(coreOf(world).state);
}

/** The characters of a world, in the order of their bodies' ids. */
export function charactersOf(state: State): CharacterController[] {
  return [...state.characters.values()].map((record) => handles.get(record) as CharacterController);
}

function keepPoses({ state: { bodies, characters } }: WorldCore): void {
  for (const body of characters.keys()) bodies.keepPose(body);
}

function runWithCharacters(core: WorldCore): void {
  const { state, errors } = core;
  if (state.characters.size === 0) return runStages(core);
  const standings = findStandings(state, probeScratch, contactListScratch, characterFilterOf(core), errors);
  runStages(core, hasFilteredMass(state) ? passesThrough : undefined);
  carryCharacters(state, standings, errors);
}

/** Whether any character with mass has a filter, which the solver must then obey too. */
function hasFilteredMass({ characters }: State): boolean {
  for (const record of characters.values()) {
    const { mask, ignore } = record.filter;
    if (record.hasMass && (mask !== null || ignore.length > 0 || handles.get(record)?.filterTest))
      return true;
  }
  return false;
}

/** Whether the collider in slot `own` is on a character with mass whose filter leaves out `other`. */
function passesThrough({ state, colliders: handleOf }: WorldCore, own: number, other: number): boolean {
  const { bodies, colliders } = state;
  const record = state.characters.get(colliders.body(own));
  if (!record?.hasMass || colliders.isSensor(own) || colliders.isSensor(other)) return false;
  const { mask, ignore } = record.filter;
  const test = handles.get(record)?.filterTest;
  const collider = handleOf.at(other);
  return (
    (mask !== null && (collider.category & mask) === 0) ||
    ignore.includes(bodies.id(colliders.body(other))) ||
    (!!test && !test(collider))
  );
}

/** Asks a character's own `test`, about solid colliders, and then `shouldCollide`. Neither may change the world. */
export function characterFilterOf(core: WorldCore): CharacterFilter {
  return (character, own, other) => {
    const { colliders } = core.state;
    const isOwn =
      colliders.body(own) === character.body && !colliders.isSensor(own) && !colliders.isSensor(other);
    const test = isOwn ? handles.get(character)?.filterTest : undefined;
    const collider = core.colliders.at(other);
    core.isLocked = true;
    try {
      return (!test || test(collider)) && core.mayCollide(core.colliders.at(own), collider);
    } finally {
      core.isLocked = false;
    }
  };
}
