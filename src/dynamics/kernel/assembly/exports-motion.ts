// The functions that subjects/motion.ts declares.

export { advanceBody, finalizeMotions, predictMotion } from './motion';
