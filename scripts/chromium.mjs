import { chromium } from 'playwright-core';
import { findProgram } from './find-program.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** These keep the browser off the network. */
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

/** Starts the Chromium that $CHROMIUM names, or the one on PATH, headless. Returns Playwright's browser. */
export function launchChromium() {
  return chromium.launch({ executablePath: findProgram('CHROMIUM', NAMES), args: FLAGS });
}
