import { describe, expect, it } from 'vitest';
import { CLOSED_FORM_CASES } from './closed-form-cases.js';
import { FORCE_CASES } from './force-cases.js';
import { MOTION_CASES } from './motion-cases.js';
import { scaledScene, VARIANTS } from './scaled-scene.js';
import { STRUCTURE_CASES } from './structure-cases.js';

const RATES_AND_UNITS = VARIANTS.slice(1).filter(([, { reloads }]) => !reloads);

const CASES = [...STRUCTURE_CASES, ...FORCE_CASES, ...MOTION_CASES, ...CLOSED_FORM_CASES];

for (const [name, g, measure, bound, options] of CASES) {
  describe(name, () => {
    it('in metres, and the same when it is restored before every step', () => {
      const result = measure(scaledScene(g, options));
      expect(result).toBeLessThan(bound);
      expect(measure(scaledScene(g, { ...options, reloads: true }))).toBe(result);
    });

    it.each(RATES_AND_UNITS)('%s', (_, variant) => {
      expect(measure(scaledScene(g, { ...options, ...variant }))).toBeLessThan(bound);
    });
  });
}
