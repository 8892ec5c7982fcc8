import type { Tip } from '../page.ts';
import type { Drawing, Span } from './axes.ts';
import { element } from './dom.ts';

/** In pixels from the drawing's top left corner. */
export interface Box {
  x: Span;
  y: Span;
}

export interface Hit {
  tip: Tip;
  box: Box;
  onClick?: () => void;
}

export interface Behaviour {
  /** What lies at a pixel. */
  find(x: number, y: number): Hit | undefined;
  /** In the units of the data. `y` is given if the drag had any height. */
  zoom(x: Span, y: Span | undefined): void;
  /** Whether a drag chooses only a stretch of x, whatever its height. */
  xOnly?: boolean;
}

/** A shorter drag is a click. */
const LEAST_DRAG = 8;
const TIP_OFFSET = 14;

const tip = element('div', { className: 'tip', role: 'tooltip', hidden: true });
const outline = element('div', { className: 'outline', hidden: true });
const selection = element('div', { className: 'selection', hidden: true });

export function installOverlays(): void {
  document.body.append(outline, selection, tip);
  addEventListener('scroll', hideOverlays);
}

export function hideOverlays(): void {
  tip.hidden = outline.hidden = selection.hidden = true;
}

/** Hovering or tapping shows details, and dragging zooms. */
export function interactive(svg: Drawing, { find, zoom, xOnly }: Behaviour): Drawing {
  let pressed: [number, number] | undefined;
  const [xRange, yRange] = (['x', 'y'] as const).map((name) => ordered([...svg.scale(name)!.range!] as Span));

  function pixelOf({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top } = svg.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function dragged(event: MouseEvent): Box | undefined {
    if (!pressed) return undefined;
    const [x, y] = pixelOf(event);
    const box = { x: within(xRange, [pressed[0], x]), y: within(yRange, [pressed[1], y]) };
    if (box.x[1] - box.x[0] < LEAST_DRAG) return undefined;
    return xOnly || box.y[1] - box.y[0] < 2 * LEAST_DRAG ? { x: box.x, y: yRange } : box;
  }

  function show(event: MouseEvent): void {
    hideOverlays();
    const box = dragged(event);
    if (box) return place(selection, svg, box);
    const hit = find(...pixelOf(event));
    if (!hit) return;
    place(outline, svg, { x: within(xRange, hit.box.x), y: hit.box.y });
    showTip(hit.tip, event);
  }

  svg.onpointermove = show;
  svg.onpointerdown = (event) => {
    if (event.button !== 0) return;
    pressed = pixelOf(event);
    svg.setPointerCapture(event.pointerId);
    show(event);
  };
  svg.onpointerup = (event) => {
    if (!pressed) return;
    const box = dragged(event);
    pressed = undefined;
    if (!box) return find(...pixelOf(event))?.onClick?.();
    const data = (name: 'x' | 'y'): Span =>
      ordered(box[name].map((pixel) => valueAt(svg, name, pixel)) as Span);
    zoom(data('x'), box.y === yRange ? undefined : data('y'));
  };
  svg.onpointercancel = () => {
    pressed = undefined;
    hideOverlays();
  };
  // A finger leaves as it lifts, and its details should stay to be read.
  svg.onpointerleave = ({ pointerType }) => pointerType === 'touch' || hideOverlays();
  return svg;
}

export function valueAt(svg: Drawing, axis: 'x' | 'y', pixel: number): number {
  return svg.scale(axis)!.invert!(pixel);
}

/** Where a stretch of the data is drawn. */
export function boxOf(svg: Drawing, x: Span, y: Span): Box {
  const pixels = (name: 'x' | 'y', span: Span): Span => ordered(span.map(svg.scale(name)!.apply) as Span);
  return { x: pixels('x', x), y: pixels('y', y) };
}

function ordered([a, b]: Span): Span {
  return a <= b ? [a, b] : [b, a];
}

function within([low, high]: Span, span: Span): Span {
  return ordered(span.map((value) => Math.min(high, Math.max(low, value))) as Span);
}

function place(overlay: HTMLElement, svg: Drawing, { x, y }: Box): void {
  const { left, top } = svg.getBoundingClientRect();
  overlay.hidden = false;
  Object.assign(overlay.style, {
    left: `${left + x[0]}px`,
    top: `${top + y[0]}px`,
    width: `${x[1] - x[0]}px`,
    height: `${y[1] - y[0]}px`,
  });
}

function showTip({ title, rows }: Tip, { clientX, clientY }: MouseEvent): void {
  const lines = rows.map((row) => element('div', {}, ...row.map((cell) => element('span', {}, cell))));
  tip.replaceChildren(element('strong', {}, title), ...lines);
  tip.hidden = false;
  const beside = (pointer: number, size: number, room: number): string =>
    `${Math.max(4, pointer + TIP_OFFSET + size < room ? pointer + TIP_OFFSET : pointer - TIP_OFFSET - size)}px`;
  tip.style.left = beside(clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = beside(clientY, tip.offsetHeight, innerHeight);
}
