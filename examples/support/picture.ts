/** Draws running scenes as SVG documents. */
import type { AABB } from 'carom';
import { BACKDROP, IVORY } from './palette.js';
import { FILL_OPACITY, paintBodies, type Path, Pen, type Surface } from './pen.js';
import { poses, type Run, visiblePart } from './scene.js';

/** In pixels. */
const PANEL = { width: 400, height: 290, padding: 12 };
const [GAP, CAPTION] = [8, 30];

const STYLE = 'stroke-linejoin="round" stroke-linecap="round" font-family="system-ui, sans-serif"';

type SvgPath = Path & { commands: string[] };

function svgDocument(width: number, height: number, content: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" viewBox="0 0 ${width} ${height}" ${STYLE}>
${content}
</svg>
`;
}

/** One scene, with no caption. */
export function drawThumbnail(run: Run): string {
  return svgDocument(PANEL.width, PANEL.height, drawPanel(run, 0));
}

/** Scenes side by side, each under its title. */
export function drawPicture(runs: Run[], columns: number): string {
  const width = columns * (PANEL.width + GAP) - GAP;
  const height = Math.ceil(runs.length / columns) * (PANEL.height + GAP) - GAP;
  const panels = runs.map((run, index) => {
    const x = (index % columns) * (PANEL.width + GAP);
    const y = Math.floor(index / columns) * (PANEL.height + GAP);
    return `<svg x="${x}" y="${y}" width="${PANEL.width}" height="${PANEL.height}">
${drawPanel(run, CAPTION)}
<text x="14" y="24" font-size="14" font-weight="600" fill="${IVORY}">${run.scene.title}</text>
</svg>`;
  });
  return svgDocument(width, height, panels.join('\n'));
}

function drawPanel(run: Run, caption: number): string {
  const poseOf = poses(false);
  const view = visiblePart(run, PANEL.width / (PANEL.height - caption), poseOf);
  const elements = [`<rect width="100%" height="100%" rx="10" fill="${BACKDROP}"/>`];
  const pen = new Pen(createSurface(elements, view, caption, run.scene.yDown));
  run.draw?.(pen, poseOf);
  paintBodies(run.world, pen);
  return elements.join('\n');
}

/** A surface for a `Pen` that fits `view` below the caption. */
function createSurface(
  elements: string[],
  { min, max }: AABB,
  caption: number,
  yDown = false,
): Surface<SvgPath> {
  const { width, height, padding } = PANEL;
  const scale = Math.min(
    (width - 2 * padding) / (max[0] - min[0]),
    (height - caption - 2 * padding) / (max[1] - min[1]),
  );
  const round = (pixels: number) => Math.round(pixels * 10) / 10;
  const toX = (x: number) => round(width / 2 + (x - (min[0] + max[0]) / 2) * scale);
  const toY = (y: number) =>
    round((height + caption) / 2 + (y - (min[1] + max[1]) / 2) * (yDown ? scale : -scale));
  return {
    pixel: 1 / scale,
    createPath() {
      const commands: string[] = [];
      return {
        commands,
        moveTo: (x, y) => commands.push(`M${toX(x)} ${toY(y)}`),
        lineTo: (x, y) => commands.push(`L${toX(x)} ${toY(y)}`),
        closePath: () => commands.push('z'),
        // The pen draws only whole circles, from their rightmost point.
        arc(_x, _y, radius) {
          const r = round(radius * scale);
          commands.push(`a${r} ${r} 0 0 0 ${-2 * r} 0a${r} ${r} 0 0 0 ${2 * r} 0`);
        },
      };
    },
    paint({ commands }, color, filled) {
      const fill = filled ? `fill="${color}" fill-opacity="${FILL_OPACITY}"` : 'fill="none"';
      elements.push(`<path d="${commands.join('')}" stroke="${color}" ${fill}/>`);
    },
    write(text, [x, y], color, size) {
      const font = `font-size="${round(size * scale)}" text-anchor="middle" dominant-baseline="central"`;
      elements.push(`<text x="${toX(x)}" y="${toY(y)}" ${font} fill="${color}">${text}</text>`);
    },
  };
}
