// The table `characters`. Their bodies are stored as any others are, and give them their ids.
import { checkNonNegative, checkRange } from '../../math/checks.js';
import type { Vec2 } from '../../math/vector.js';
import type { CharacterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { Loading, Saving } from './parts.js';
import { readFilters, saveFiltered } from './raycasters.js';
import { expect } from './reader.js';

/** Writes the table `characters`. */
export function saveCharacters(saving: Saving): void {
  const rows = [...saving.state.characters.values()].map(
    ({
      body,
      filter,
      up,
      requestedMove,
      maxSlope,
      stepHeight,
      snapDistance,
      maxPushMass,
      hasMass,
      ride,
      lag,
      effort,
    }) => {
      const [upX, upY] = up ?? [0, 0];
      const [wishX, wishY] = requestedMove;
      const [rideX, rideY] = ride;
      return {
        body,
        filter,
        columns: {
          upX,
          upY,
          wishX,
          wishY,
          maxSlope,
          stepHeight,
          snapDistance,
          maxPushMass,
          hasMass: +hasMass,
          rideX,
          rideY,
          lag,
          effort,
        },
      };
    },
  );
  saveFiltered(saving, 'characters', rows);
}

/** Checks the characters, and returns the function that loads them. */
export function loadCharacters({ state, reader }: Loading): () => void {
  const table = reader.table('characters');
  const owners = table.references('body', reader.table('bodies'));
  const filters = readFilters(reader, 'characters');
  const records = table
    .toRows()
    .map(
      (
        {
          upX,
          upY,
          wishX,
          wishY,
          maxSlope,
          stepHeight,
          snapDistance,
          maxPushMass,
          hasMass = 0,
          rideX = 0,
          rideY = 0,
          lag = 0,
          effort = 0,
        },
        row,
      ): Omit<CharacterRecord, 'body'> => {
        const square = upX * upX + upY * upY;
        expect(square === 0 || Math.abs(square - 1) < 1e-9, "a character's up is not a unit vector");
        expect(row === 0 || owners[row] > owners[row - 1], 'its characters are out of order');
        return {
          up: square === 0 ? null : [upX, upY],
          requestedMove: [wishX, wishY].map((part) =>
            checkRange(part, 'characters.wish', -1e30, 1e30),
          ) as Vec2,
          maxSlope: checkRange(maxSlope, 'characters.maxSlope', 0, Math.PI / 2),
          stepHeight: checkNonNegative(stepHeight, 'characters.stepHeight'),
          snapDistance: checkNonNegative(snapDistance, 'characters.snapDistance'),
          maxPushMass: checkRange(maxPushMass, 'characters.maxPushMass', 0, Infinity),
          filter: filters[row],
          carrier: NONE,
          hasMass: hasMass !== 0,
          ride: [rideX, rideY].map((part) => checkRange(part, 'characters.ride', -1e30, 1e30)) as Vec2,
          lag: checkRange(lag, 'characters.lag', 0, 1e30),
          effort: checkRange(effort, 'characters.effort', 0, 1e30),
        };
      },
    );

  return () => {
    state.characters.clear();
    records.forEach((record, row) => {
      const body = state.bodies.byId.all()[owners[row]];
      state.characters.set(body, { body, ...record });
    });
  };
}
