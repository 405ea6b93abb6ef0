/** A web worker that holds a trial. */
import { Trial } from '../harness/trial.js';

const trial = new Trial();
globalThis.onmessage = async ({ data }) => globalThis.postMessage(await trial.answer(data));
