import { expect, it } from 'vitest';
import { scaledScene } from '../solver/scaled-scene.js';
import { HIT_CASES } from './hit-cases.js';

it.each(HIT_CASES)('%s, in metres, and in pixels in a busy world', (_, g, measure, [least, most]) => {
  for (const unitsPerMeter of [1, 32]) {
    const scene = scaledScene(g, { unitsPerMeter });
    for (let i = 0; i < 1000 && unitsPerMeter > 1; i++) scene.ball(0.1, [1000 + i, 0], { gravityScale: 0 });
    const result = measure(scene);
    expect(result).toBeGreaterThan(least);
    expect(result).toBeLessThan(most);
  }
});
