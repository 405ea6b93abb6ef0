// Damping and ground friction.

import { get, set, setting } from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { BodyField } from '../../state/body-store';

/** Slows a body for half a step. One half before the move and one after gets the distance right. */
export function applyHalfDrag(body: usize): void {
  const time = setting(Setting.TimeStep) * 0.5;
  const x = get(body, BodyField.VelocityX);
  const y = get(body, BodyField.VelocityY);
  const spin = get(body, BodyField.Spin);
  let linear = decay(get(body, BodyField.LinearDamping) * time);
  let angular = decay(get(body, BodyField.AngularDamping) * time);
  const loss = get(body, BodyField.GroundFriction) * time;
  if (loss > 0) {
    const speed = sqrt(x * x + y * y);
    // Friction acts on spin as if the body stood on a ring at its radius of gyration.
    const rimSpeed = abs(spin) * sqrt(get(body, BodyField.Inertia) * get(body, BodyField.InverseMass));
    linear *= speed > loss ? 1 - loss / speed : 0;
    angular *= rimSpeed > loss ? 1 - loss / rimSpeed : 0;
  }
  set(body, BodyField.VelocityX, x * linear);
  set(body, BodyField.VelocityY, y * linear);
  set(body, BodyField.Spin, spin * angular);
}

/** Ground friction stops a body that is all but at rest, and keeps it so, against a force weaker than itself. */
export function holdByFriction(body: usize): void {
  const friction = get(body, BodyField.GroundFriction);
  const loss = friction * setting(Setting.TimeStep) * 0.5;
  const x = get(body, BodyField.AccelerationX);
  const y = get(body, BodyField.AccelerationY);
  const velocityX = get(body, BodyField.VelocityX);
  const velocityY = get(body, BodyField.VelocityY);
  if (velocityX * velocityX + velocityY * velocityY <= loss * loss && x * x + y * y <= friction * friction) {
    set(body, BodyField.AccelerationX, 0);
    set(body, BodyField.AccelerationY, 0);
  }
}

/** Close to exp(-x) for a small x, and between 0 and 1 for any. */
function decay(x: f64): f64 {
  return 1 / (1 + x * (1 + x * (0.5 + x / 6)));
}
