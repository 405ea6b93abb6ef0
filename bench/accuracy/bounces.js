/** Cases of restitution 1. Each has a title, the right result, and `measure(engine)`. */
import { energyChange, isInside } from '../scenes/checks.js';
import { gas } from '../scenes/elastic.js';
import { box, circle, ELASTIC, floor, GRAVITY, times } from '../scenes/parts.js';
import { dynamicOnly, finalStates, signedPercent } from './final-states.js';

const MINUTE = 3600;

const droppedBall = {
  title: 'Ball bouncing for 60 s: energy, worst of ten drops',
  right: '0%',
  measure(engine) {
    const balls = times(10, (index) => ({
      shape: circle(0.5),
      x: 3 * index,
      y: 10 + 0.11 * index,
      ...ELASTIC,
    }));
    const scene = { gravity: GRAVITY, bodies: [{ ...floor(200), ...ELASTIC }, ...balls] };
    const energy = ({ y, vx, vy }) => -GRAVITY[1] * (y - 0.5) + (vx * vx + vy * vy) / 2;
    const changes = dynamicOnly(finalStates(engine, scene, MINUTE)).map(
      (state) => energy(state) / energy(state.start) - 1,
    );
    return signedPercent(changes.sort((a, b) => Math.abs(b) - Math.abs(a))[0]);
  },
};

const elasticGas = {
  title: '200 balls in a room for 60 s: energy',
  right: '0%',
  measure(engine) {
    const states = dynamicOnly(finalStates(engine, gas(200, 20), MINUTE));
    const escaped = states.filter((state) => !isInside(state, 20, 20)).length;
    return signedPercent(energyChange(states)) + (escaped > 0 ? `, ${escaped} escape` : '');
  },
};

const cradle = (title, gap) => ({
  title: `Newton's cradle, ${title}: final speeds`,
  right: '0, 0, 0, 0, 5',
  measure(engine) {
    const balls = times(5, (index) => ({
      shape: circle(0.5),
      x: index === 0 ? -1.02 : index * (1 + gap),
      vx: index === 0 ? 5 : 0,
      ...ELASTIC,
    }));
    const speeds = finalStates(engine, { bodies: balls }, 120).map(({ vx }) => Number(vx.toFixed(2)));
    return speeds.join(', ').replaceAll('-', '−');
  },
});

const ricochet = {
  title: 'Bullet at 300 m/s between walls 1 m apart, 1 s: bounces',
  right: '333',
  measure(engine) {
    const SPEED = 300;
    function finalSpeed(restitution) {
      const material = { friction: 0, restitution };
      const walls = [-1, 1].map((x) => ({ type: 'static', shape: box(1, 10), x, ...material }));
      const bullet = { shape: circle(0.05), vx: SPEED, bullet: true, ...material };
      const [{ x, vx }] = dynamicOnly(finalStates(engine, { bodies: [...walls, bullet] }, 60));
      return Math.abs(x) < 0.5 ? Math.abs(vx) : undefined;
    }
    const kept = finalSpeed(1);
    if (kept === undefined) return 'escapes';
    if (Math.abs(kept / SPEED - 1) > 0.001) return `speed ${signedPercent(kept / SPEED - 1)}`;
    // No peer reports each bounce within a step. So each takes a known sliver of the speed, and is counted by it.
    const restitution = 1 - 2 ** -17;
    return String(Math.round(Math.log(finalSpeed(restitution) / kept) / Math.log(restitution)));
  },
};

export const bounceCases = [
  droppedBall,
  elasticGas,
  cradle('touching', 0),
  cradle('1 mm apart', 0.001),
  ricochet,
];
