/** A scene of Box2D's benchmark suite, by Erin Catto. */
import { distance, every, greatest, mean, within } from '../checks.js';
import { box, combine, fromFirstStep, table } from '../parts.js';
import { ragdoll } from './ragdoll.js';

const COLUMNS = 40;
const HALF_WIDTH = 125;
const STOREY = 45;
const STEPS_BETWEEN_DROPS = 8;

/** 200 ragdolls fall on a floor of tiles, five at a time, each five replacing the oldest. In full, five floors. */
export function rain({ full } = {}) {
  const floors = full ? 5 : 1;
  const tiles = table(floors, 501, (floor, tile) => box(0.5, 0.5, tile / 2 - HALF_WIDTH, STOREY * floor));
  const dollsByColumn = [];
  return {
    ...fromFirstStep(1000),
    bodies: [{ type: 'static', shape: tiles }],
    script(simulation) {
      if (simulation.ticks % STEPS_BETWEEN_DROPS !== 0) return;
      const drop = simulation.ticks / STEPS_BETWEEN_DROPS;
      const column = drop % COLUMNS;
      if (drop >= COLUMNS) for (const bone of combine(dollsByColumn[column]).bodies) simulation.remove(bone);
      const x = ((2 * HALF_WIDTH) / COLUMNS) * (column + 0.5) - HALF_WIDTH;
      dollsByColumn[column] = table(floors, 5, (floor, doll) =>
        ragdoll(x + doll / 2, 40 + STOREY * floor, -1 - doll),
      );
      for (const doll of dollsByColumn[column]) simulation.spawn(doll);
    },
    check({ read, states }) {
      const dolls = dollsByColumn.flat();
      const hasLanded = ({ bodies: [hip] }) => Number(read(hip).y % STOREY < 3);
      const span = ({ a, b }) => distance(read(a), read(b));
      return (
        every(states, ({ x, y }) => y > 0 || Math.abs(x) > HALF_WIDTH, 'bones fell through') ??
        within('longest span between bones', greatest(combine(dolls).joints, span), 0.25, 0.6) ??
        within('share landed', mean(dolls, hasLanded), 0.4, 0.55)
      );
    },
  };
}
