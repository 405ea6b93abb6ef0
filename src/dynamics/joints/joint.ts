/** A constraint between two bodies. */
export abstract class Joint {}
