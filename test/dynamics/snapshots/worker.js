import { parentPort } from 'node:worker_threads';
import * as carom from 'carom';
import { traceHashes } from './scene.js';

parentPort.postMessage(traceHashes(carom));
