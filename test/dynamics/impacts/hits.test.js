import { expect, it } from 'vitest';
import { scaledScene } from '../solver/scaled-scene.js';
import { HIT_CASES } from './hit-cases.js';

it.each(HIT_CASES)('%s, in metres and in pixels', (_, g, measure, [least, most]) => {
  for (const unitsPerMeter of [1, 32]) {
    const result = measure(scaledScene(g, { unitsPerMeter }));
    expect(result).toBeGreaterThan(least);
    expect(result).toBeLessThan(most);
  }
});
