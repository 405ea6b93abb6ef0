/** Thrown where an engine lacks what a scene needs. */
export class Unsupported extends Error {}

/** Adapters get every field, so that no engine's own defaults change a scene. */
function complete(body) {
  const { type = 'dynamic', shape, x = 0, y = 0, rotation = 0, vx = 0, vy = 0, spin = 0 } = body;
  const { density = 1, friction = 0.6, restitution = 0, bullet = false } = body;
  return { type, shape, x, y, rotation, vx, vy, spin, density, friction, restitution, bullet };
}

/**
 * One scene, built in one engine.
 *
 *     const simulation = new Simulation(pyramid(0.1), caromEngine(carom));
 *     simulation.run();
 *     simulation.check() ?? simulation.strictCheck(); // undefined: the outcome is right
 */
export class Simulation {
  ticks = 0;

  constructor(scene, engine) {
    this.scene = { gravity: [0, 0], sleep: false, hinges: [], settle: 0, warmUp: 60, steps: 300, ...scene };
    /** The engine's adapter. For carom, `world.native` is the `World`. */
    this.world = engine.createWorld(this.scene);
    if (scene.needs && !this.world[scene.needs]) throw new Unsupported(`has no ${scene.needs}`);
    this.bodies = scene.bodies.map(complete);
    this.handles = this.bodies.map((body) => this.world.add(body));
    for (const { a, b, x, y } of this.scene.hinges) this.world.hinge(this.handles[a], this.handles[b], x, y);
    for (let step = 0; step < this.scene.settle; step++) this.world.step();
  }

  tick() {
    if (this.scene.tick) this.scene.tick(this);
    else this.world.step();
    this.ticks++;
  }

  /** Runs some ticks; by default as many as the checks expect. */
  run(ticks = this.scene.warmUp + this.scene.steps) {
    for (let tick = 0; tick < ticks; tick++) this.tick();
    return this;
  }

  /** Removes a body, and creates another in its place in the list. */
  replace(index, body) {
    this.world.remove(this.handles[index]);
    this.bodies[index] = complete(body);
    this.handles[index] = this.world.add(this.bodies[index]);
  }

  /** `{ x, y, rotation, vx, vy, awake, start }` of each dynamic body, where `start` is its description. */
  get states() {
    return this.bodies.flatMap((start, index) =>
      start.type === 'dynamic' ? [{ ...this.world.read(this.handles[index]), start }] : [],
    );
  }

  check() {
    return this.scene.check(this);
  }

  strictCheck() {
    return this.scene.strictCheck?.(this);
  }
}
