// The benchmark's small levels each say what a right outcome is, from a closed form or from their geometry.
import * as carom from 'carom';
import { expect, it } from 'vitest';
import { caromEngine } from '../../../bench/engines/carom.js';
import * as freight from '../../../bench/scenes/small-levels/freight.js';
import * as machines from '../../../bench/scenes/small-levels/machines.js';
import * as vehicles from '../../../bench/scenes/small-levels/vehicles.js';
import { Simulation } from '../../../bench/simulation.js';

it.each(Object.entries({ ...freight, ...machines, ...vehicles }))(
  'the level %s comes out right',
  (_, create) => {
    const simulation = new Simulation(create(), caromEngine(carom));
    simulation.run();
    expect(simulation.check() ?? simulation.strictCheck()).toBeUndefined();
  },
);
