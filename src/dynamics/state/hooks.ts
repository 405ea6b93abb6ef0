/**
 * The places at which an optional feature joins in. Each is empty until a feature fills it, so a program that does not
 * import the feature bundles none of its code. They are called in a fixed order, whichever was filled first.
 */
export class Hooks<State> {
  /** First in a step: adds to the forces on bodies. The function that it returns is called last, also after an error. */
  addForces:
    ((state: State, filter?: (a: number, b: number) => boolean) => (() => void) | undefined) | undefined =
    undefined;
  /** Before the paths of the awake bodies are predicted. It may wake more. */
  beforeMotion: ((state: State) => void) | undefined = undefined;
  /** Once the bodies are at the ends of their paths. */
  afterMotion: ((state: State) => void) | undefined = undefined;

  /**
   * Between steps: a body with `BodyFlag.Jointed` has been teleported, or has a new mass. With `isSwitched`, it has been
   * enabled, disabled or given a new type, which changes what its joints link.
   */
  refreshJoints: ((state: State, body: number, isSwitched?: boolean) => void) | undefined = undefined;
  /** Such a body is about to be removed. */
  removeJoints: ((state: State, body: number) => void) | undefined = undefined;

  /** A body's colliders, or `only` one of them, are being removed, disabled or scaled. */
  disturbZones: ((state: State, body: number, only?: number) => void) | undefined = undefined;
  /** Runs a `change` to a collider's options. Without it, the world refuses fluids. */
  changeZone: ((state: State, collider: number, change: () => void) => void) | undefined = undefined;
}
