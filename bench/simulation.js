/** Thrown where an engine lacks what a scene needs. */
export class Unsupported extends Error {}

/** Adapters get every field, so that no engine's own defaults change a scene. */
export function complete(body) {
  const { type = 'dynamic', shape, x = 0, y = 0, rotation = 0, vx = 0, vy = 0, spin = 0 } = body;
  const { density = 1, friction = 0.6, restitution = 0, bullet = false } = body;
  const { damping = 0, asleep = false, allowSleep = true, filter } = body;
  // prettier-ignore
  return {
    type, shape, x, y, rotation, vx, vy, spin,
    density, friction, restitution, bullet, damping, asleep, allowSleep, filter,
  };
}

const SCENE_DEFAULTS = { gravity: [0, 0], sleep: false, settle: 0, warmUp: 60, steps: 300 };

/**
 * One scene, built in one engine. A body is named by the object that describes it in the scene.
 *
 *     const simulation = new Simulation(pyramid(0.1), caromEngine(carom));
 *     simulation.run();
 *     simulation.check() ?? simulation.strictCheck(); // undefined: the outcome is right
 */
export class Simulation {
  ticks = 0;
  #handles = new Map();

  constructor(scene, engine) {
    this.scene = { ...SCENE_DEFAULTS, ...scene };
    /** The engine's adapter. For carom, `world.native` is the `World`. */
    this.world = engine.createWorld(this.scene);
    if (scene.needs && !this.world[scene.needs]) throw new Unsupported(`has no ${scene.needs}`);
    this.spawn(scene);
    for (let step = 0; step < this.scene.settle; step++) this.world.step();
  }

  /** Creates some bodies, then the joints between them. */
  spawn({ bodies, joints = [] }) {
    for (const body of bodies) this.add(body);
    for (const joint of joints)
      this.world.join(this.#handles.get(joint.a), this.#handles.get(joint.b), joint);
  }

  add(body) {
    this.#handles.set(body, this.world.add(complete(body)));
  }

  remove(body) {
    this.world.remove(this.#handles.get(body));
    this.#handles.delete(body);
  }

  setVelocity(body, vx, vy) {
    this.world.setVelocity(this.#handles.get(body), vx, vy);
  }

  /** The part of a tick that is timed apart. */
  runScript() {
    this.scene.script?.(this);
  }

  /** The part of a tick that the engines are compared on. */
  advance() {
    if (this.scene.tick) this.scene.tick(this);
    else this.world.step();
    this.ticks++;
  }

  tick() {
    this.runScript();
    this.advance();
  }

  /** Runs some ticks; by default as many as the checks expect. */
  run(ticks = this.scene.warmUp + this.scene.steps) {
    for (let tick = 0; tick < ticks; tick++) this.tick();
    return this;
  }

  /** A body's `{ x, y, rotation, vx, vy, spin, awake, start }`, where `start` is its description. */
  read = (body) => ({ ...this.world.read(this.#handles.get(body)), start: complete(body) });

  /** Every body, oldest first. */
  get bodies() {
    return [...this.#handles.keys()];
  }

  /** The state of each dynamic body. */
  get states() {
    return this.bodies.filter(({ type = 'dynamic' }) => type === 'dynamic').map(this.read);
  }

  check() {
    return this.scene.check(this);
  }

  strictCheck() {
    return this.scene.strictCheck?.(this);
  }
}
