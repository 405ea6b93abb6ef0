/** Serves the built playground on loopback, and opens it in Chromium. */
import { fileURLToPath } from 'node:url';
import { preview } from 'vite';
import { launchChromium } from '../../scripts/chromium.mjs';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Nothing may come from another origin, and only the first lets WebAssembly compile. */
const USUAL_POLICY = "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";
export const NO_WEBASSEMBLY = "default-src 'self'; img-src 'self' data:";

export async function serveSite(policy = USUAL_POLICY) {
  const server = await preview({
    configFile: fileURLToPath(new URL('../../playground/vite.config.js', import.meta.url)),
    // Serving from a folder shows that the page's paths are relative.
    base: '/some/folder/',
    preview: { host: '127.0.0.1', port: 0, headers: { 'Content-Security-Policy': policy } },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** A browser and a server. `visit` opens a scene, calls `use(page)`, and returns the page's errors. */
export async function openSite() {
  const [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  return {
    async visit(scene, device, use, url = site.url) {
      const page = await browser.newPage(device);
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      try {
        await page.goto(`${url}#${scene}`);
        await use(page);
      } catch (error) {
        throw errors.length > 0 ? new Error(errors[0], { cause: error }) : error;
      } finally {
        await page.close();
      }
      return errors;
    },
    close: () => Promise.all([browser.close(), site.close()]),
  };
}
