import { button, download, element, FONT, svgElement } from './dom.ts';
import { hatchDefinitions, TEXT } from './inks.ts';
import { hideOverlays } from './pointer.ts';

/** A chart, with what the reader has chosen to see of it. */
export interface View {
  tools: HTMLElement[];
  /** Drawings flow like words: one as wide as the figure has a line to itself. */
  draw(width: number): SVGSVGElement[];
  /** Says which of several views is showing. */
  subtitle?(): string;
}

const MARGIN = 16;
const TITLE_HEIGHT = 46;
/** What XML cannot hold, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Draws the view at the figure's width, and again whenever that changes or the view asks. */
export function mount(figure: HTMLElement, title: string, create: (redraw: () => void) => View): void {
  const drawing = element('div', { className: 'drawing', role: 'img', ariaLabel: title });
  const view = create(redraw);
  let width = 0;

  function redraw(): void {
    hideOverlays();
    width = figure.clientWidth;
    drawing.replaceChildren(...view.draw(width));
  }

  function save(): void {
    const subtitle = [document.title, view.subtitle?.()].filter(Boolean).join(' · ');
    const name = title.toLowerCase().replaceAll(/\W+/g, '-');
    download(`${name}.svg`, 'image/svg+xml', standaloneSvg(drawing, title, subtitle));
  }

  figure.append(element('div', { className: 'tools' }, ...view.tools, button('Save SVG', save)), drawing);
  redraw();
  new ResizeObserver(() => figure.clientWidth === width || requestAnimationFrame(redraw)).observe(figure);
}

/** The drawings as they lie on the page, in one file that needs nothing of it. */
function standaloneSvg(drawing: HTMLElement, title: string, subtitle: string): string {
  const frame = drawing.getBoundingClientRect();
  const parts = [...drawing.children].map((part) => {
    const { left, top } = part.getBoundingClientRect();
    const transform = `translate(${left - frame.left + MARGIN},${top - frame.top + MARGIN + TITLE_HEIGHT})`;
    return svgElement('g', { transform }, part.cloneNode(true));
  });
  const [width, height] = [frame.width + 2 * MARGIN, frame.height + 2 * MARGIN + TITLE_HEIGHT];
  const svg = svgElement(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, ...FONT, fill: TEXT },
    hatchDefinitions(),
    svgElement('rect', { width, height, fill: 'white' }),
    svgElement('text', { x: MARGIN, y: MARGIN + 14, 'font-size': 16, 'font-weight': 600 }, title),
    svgElement('text', { x: MARGIN, y: MARGIN + 32 }, subtitle),
    ...parts,
  );
  return new XMLSerializer().serializeToString(svg).replace(NOT_XML, '\ufffd');
}
