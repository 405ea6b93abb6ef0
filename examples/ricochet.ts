import {
  type BodyOptions,
  type BodyType,
  Circle,
  Polygon,
  Rectangle,
  regularPolygonVertices,
  type Shape,
  type Vec2,
} from 'carom';
import { vec2 } from 'gl-matrix';
import { AMBER, CORAL, fade, IVORY, SKY, VIOLET } from './support/palette.js';
import type { Scene } from './support/scene.js';
import { wallsAround } from './support/walls.js';

const SPEED = 150; // 2.5 m a step
const MUZZLE: Vec2 = [-7, 0];
const WALL_X = 5;
const LIFE = 40; // steps
const AFTERGLOW = 14; // steps
const ELASTIC = { restitution: 1, friction: 0 };

/** A bullet's body, the step in which it was fired, and where its trail has got to. */
interface Bullet {
  id: number;
  born: number;
  from: Vec2;
}

export default {
  title: 'Ricochets',
  summary: 'Bullets cover 2.5 m a step. They bounce off a spinning paddle, and never pass the 2 cm wall.',
  hint: 'Tap to fire at a point.',
  view: { min: [-8.3, -5.8], max: [8.3, 5.8] },
  pictureTime: 2.1,
  options: { gravity: [0, 0] },

  build(world) {
    const place = (
      type: BodyType,
      shape: Shape | Shape[],
      position: Vec2,
      color?: string,
      more?: BodyOptions,
    ) => world.createBody({ type, shape, position, userData: { color }, ...ELASTIC, ...more });
    place('static', wallsAround(16, 11), [0, 0]);
    place('static', new Circle({ radius: 0.9 }), [-2.5, 3]);
    place('static', new Polygon({ vertices: regularPolygonVertices(3, 1.2) }), [-2.5, -3]);
    place('static', new Rectangle({ width: 0.02, height: 11 }), [WALL_X, 0], IVORY);
    place('kinematic', new Rectangle({ width: 3.6, height: 0.15 }), [1.2, 0], VIOLET, {
      angularVelocity: 1.5,
    });
    for (let y = -4; y <= 4; y += 2) place('dynamic', new Circle({ radius: 0.5 }), [6.5, y], SKY);

    const state = {
      fired: 0,
      ricochets: 0,
      through: 0,
      bullets: [] as Bullet[],
      trails: [] as { from: Vec2; to: Vec2; step: number }[],
    };

    function fire(target: vec2): void {
      const aim = vec2.normalize([0, 0], vec2.subtract([0, 0], target, MUZZLE));
      const body = place('dynamic', new Circle({ radius: 0.06 }), MUZZLE, AMBER, {
        bullet: true,
        velocity: vec2.scale(aim, aim, SPEED),
      });
      const bullet = { id: body.id, born: world.stepCount, from: MUZZLE };
      state.bullets.push(bullet);
      state.fired++;
    }

    function extendTrail(bullet: Bullet, to: Vec2): void {
      state.trails.push({ from: bullet.from, to, step: world.stepCount });
      bullet.from = to;
    }

    world.on('beforeStep', () => {
      if (world.stepCount % 12 === 0) fire([WALL_X, ((state.fired * 7.3) % 19) - 9]);
    });

    // Impacts arrive in time order, so their points trace the path within a step.
    world.on('contactBegin', ({ bodyA, bodyB, point }) => {
      for (const bullet of state.bullets.filter(({ id }) => id === bodyA.id || id === bodyB.id)) {
        extendTrail(bullet, point);
        state.ricochets++;
      }
    });

    world.on('afterStep', () => {
      for (const bullet of state.bullets) {
        const body = world.getBody(bullet.id);
        if (!body) continue;
        extendTrail(bullet, [body.x, body.y]);
        if (body.x > WALL_X) state.through++;
        if (body.x > WALL_X || world.stepCount - bullet.born > LIFE) body.remove();
      }
      state.bullets = state.bullets.filter(({ id }) => world.getBody(id));
      state.trails = state.trails.filter(({ step }) => world.stepCount - step < AFTERGLOW);
    });

    return {
      state,
      tap: fire,
      readout: () => ({ Fired: state.fired, Ricochets: state.ricochets, 'Through the wall': state.through }),
      draw(pen) {
        for (const { from, to, step } of state.trails) {
          pen.line(from, to, fade(AMBER, 1 - (world.stepCount - step) / AFTERGLOW));
        }
        pen.circle(MUZZLE, 0.25, CORAL, true);
      },
    };
  },
} satisfies Scene;
