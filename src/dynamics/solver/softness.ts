/**
 * A damped spring, in the form that one implicit sub-step gives it. For an error C and a rate of change C',
 * the impulse becomes (1 - give) · (impulse - mass · (C' + rate · C)).
 */
export class Softness {
  rate = NaN;
  give = NaN;

  /** `frequency` in hertz, and `time` the length of a sub-step in seconds. */
  set(frequency: number, dampingRatio: number, time: number): this {
    const omega = 2 * Math.PI * frequency;
    const damping = 2 * dampingRatio + time * omega;
    this.rate = omega / damping;
    this.give = 1 / (1 + time * omega * damping);
    return this;
  }
}
