import { times } from '../scenes/parts.js';
import { Simulation } from '../simulation.js';

/** Runs a scene with the engine tuned for accuracy, and returns the final state of every body. */
export function finalStates(engine, scene, steps) {
  const { world, bodies, read } = new Simulation({ ...scene, tuned: true }, engine).run(steps);
  const states = bodies.map(read);
  world.free?.();
  return states;
}

/** Likewise, but returns the states after each step. */
export function statesByStep(engine, scene, steps) {
  const simulation = new Simulation({ ...scene, tuned: true }, engine);
  const history = times(steps, () => simulation.run(1).bodies.map(simulation.read));
  simulation.world.free?.();
  return history;
}

/** A figure to so many decimal places, with a true minus sign and no negative zero. */
export const decimal = (value, places) => Number(value.toFixed(places)).toFixed(places).replace('-', '−');

export const dynamicOnly = (states) => states.filter(({ start }) => start.type === 'dynamic');

/** A relative change, such as "−5.9%". */
export function signedPercent(change) {
  const size = Math.abs(100 * change).toFixed(2);
  return Number(size) === 0 ? '0.00%' : `${change < 0 ? '−' : '+'}${size}%`;
}
