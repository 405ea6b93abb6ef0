/** `npm start`. Node 20 cannot load TypeScript by itself. */
import 'tsx';

await import('./tour.ts');
