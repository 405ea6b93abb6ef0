import { every } from './checks.js';
import { assortment, heading, seededRandom, times } from './parts.js';

/** 3,000 drifting bodies; each step the 100 oldest are removed and 100 are created. */
export function churn(scale = 1) {
  const random = seededRandom(8);
  const shapes = assortment(0.4);
  const count = Math.ceil(3000 * scale);
  const turnover = Math.ceil(100 * scale);
  const side = 2 * Math.sqrt(count);
  // Described ahead of time, so that only the engine's work is timed.
  const supply = times(3 * count, (index) => ({
    shape: shapes[index % shapes.length],
    x: random(-side / 2, side / 2),
    y: random(0, side),
    ...heading(2, random),
  }));
  return {
    bodies: supply.slice(0, count),
    tick(simulation) {
      const first = simulation.ticks * turnover;
      for (let oldest = first; oldest < first + turnover; oldest++) {
        simulation.remove(supply[oldest % supply.length]);
        simulation.add(supply[(oldest + count) % supply.length]);
      }
      simulation.world.step();
    },
    check({ states, world }) {
      if (world.countBodies() !== count) return `holds ${world.countBodies()} bodies, not ${count}`;
      const drift = ({ x, y, start }) => Math.hypot(x - start.x, y - start.y);
      return every(states, (state) => drift(state) > 0 && drift(state) < 5, 'stood still or flew off');
    },
  };
}
