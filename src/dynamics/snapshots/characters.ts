// The table `characters`. Their bodies are stored as any others are, and give them their ids.
import { checkNonNegative, checkRange } from '../../math/checks.js';
import { CharacterController } from '../api/character-controller.js';
import { loadFilters, saveFiltered } from './raycasters.js';
import { expect } from './reader.js';
import type { Loading, Saving } from './snapshot.js';

export function saveCharacters(saving: Saving): void {
  const list = (saving.handles.characters = [...saving.sim.characters.values()]);
  saveFiltered(
    saving,
    'characters',
    list,
    ({ fixedUp, wish, maxSlope, stepHeight, snapDistance, maxPushMass }) => ({
      upX: fixedUp?.[0] ?? 0,
      upY: fixedUp?.[1] ?? 0,
      wishX: wish[0],
      wishY: wish[1],
      maxSlope,
      stepHeight,
      snapDistance,
      maxPushMass,
    }),
  );
}

export function loadCharacters(loading: Loading): () => void {
  const { sim, reader, known, handles } = loading;
  const table = reader.table('characters');
  const owners = table.references('body', reader.table('bodies'));
  const filters = loadFilters(loading, 'characters');
  const states = table
    .toRows()
    .map(({ upX, upY, wishX, wishY, maxSlope, stepHeight, snapDistance, maxPushMass }, row) => {
      const square = upX * upX + upY * upY;
      expect(square === 0 || Math.abs(square - 1) < 1e-9, "a character's up is not a unit vector");
      expect(row === 0 || owners[row] > owners[row - 1], 'its characters are out of order');
      return {
        fixedUp: square === 0 ? null : [upX, upY],
        wish: [wishX, wishY].map((part) => checkRange(part, 'characters.wish', -1e30, 1e30)),
        maxSlope: checkRange(maxSlope, 'characters.maxSlope', 0, Math.PI / 2),
        stepHeight: checkNonNegative(stepHeight, 'characters.stepHeight'),
        snapDistance: checkNonNegative(snapDistance, 'characters.snapDistance'),
        maxPushMass: checkRange(maxPushMass, 'characters.maxPushMass', 0, Infinity),
        carrier: undefined,
      };
    });

  return () => {
    const list = states.map((state, row) => {
      const body = handles.bodies[owners[row]];
      const old = known?.characters[row] ?? sim.characters.get(body);
      const character = old ?? (Object.create(CharacterController.prototype) as CharacterController);
      return Object.assign(character, state, { body, filter: filters[row](old?.filter) });
    });
    sim.characters.clear();
    for (const character of list) sim.characters.set(character.body, character);
  };
}
