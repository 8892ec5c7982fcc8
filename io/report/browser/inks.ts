import type { Ink } from '../page.ts';
import { svgElement } from './dom.ts';

export const TEXT = '#1b2330';
export const QUIET = '#586273';

const HATCHES = {
  rising: 'M-1,1 1,-1M0,6 6,0M5,7 7,5',
  falling: 'M-1,5 1,7M0,0 6,6M5,-1 7,1',
  upright: 'M3,0V6',
  crossed: 'M0,0 6,6M0,6 6,0',
  dotted: 'M2.4,3H3.6',
};

interface Look {
  colour: string;
  hatch?: keyof typeof HATCHES;
  dash?: string;
  symbol?: 'square' | 'triangle' | 'diamond' | 'star' | 'times';
  /** Text and hatching on it are white. */
  dark?: true;
}

// The hues are Okabe and Ito's or near them. Inks that meet also differ in lightness, hatch, dash or symbol.
const INPUT: Look = { colour: '#8cc8f0', hatch: 'upright' };
const SHUFFLE: Look = { colour: '#f5c04e', hatch: 'rising' };
const OUTPUT: Look = { colour: '#45bd9b', hatch: 'falling' };
const LOSS: Look = { colour: '#82285c', hatch: 'crossed', dark: true };
const WAITING: Look = { colour: '#b4bcc8' };

export const LOOKS: Record<Ink, Look> = {
  idle: { colour: '#f1f3f6' },
  opposite: { colour: '#dde1e7' },
  master: { colour: '#d5dae2', hatch: 'dotted' },
  startUp: WAITING,
  overhead: WAITING,
  read: INPUT,
  input: INPUT,
  map: { colour: '#14508c' },
  fetch: SHUFFLE,
  shuffle: SHUFFLE,
  reduce: { colour: '#e0691a' },
  write: OUTPUT,
  output: OUTPUT,
  wasted: LOSS,
  repair: LOSS,
  staging: { colour: '#e0691a' },
  migration: { colour: '#6f5aa8' },
  simulated: { colour: '#14508c' },
  spread: { colour: '#b9d5ee' },
  rough: { colour: '#7fa9d4', symbol: 'triangle' },
  baseline: { colour: '#39424f', dash: '7 4', symbol: 'square' },
  limit: { colour: TEXT, dash: '2 3' },
  chosen: { colour: '#d55e00', dash: '9 3 2 3', symbol: 'star' },
  violation: { colour: '#d55e00', symbol: 'times' },
  hybrid: { colour: '#a8508a', dash: '5 2', symbol: 'diamond' },
  aria: { colour: '#00875f', dash: '1.5 2.5', symbol: 'triangle' },
  guaranteed: { colour: '#7b8594', symbol: 'square' },
  heat1: { colour: '#eef5fc' },
  heat2: { colour: '#cde0f3' },
  heat3: { colour: '#a2c7e8' },
  heat4: { colour: '#6ea7d7' },
  heat5: { colour: '#3479b8', dark: true },
  heat6: { colour: '#1b5796', dark: true },
  heat7: { colour: '#0b3568', dark: true },
};

export function fillOf(ink: Ink): string {
  return LOOKS[ink].hatch ? `url(#${ink})` : LOOKS[ink].colour;
}

export function strokeOf(ink: Ink): { stroke: string; strokeDasharray?: string; strokeWidth: number } {
  const { colour, dash } = LOOKS[ink];
  return { stroke: colour, strokeDasharray: dash, strokeWidth: ink === 'simulated' ? 2.25 : 1.5 };
}

export function symbolOf(ink: Ink): {
  symbol: Look['symbol'] | 'circle';
  r: number;
  fill?: string;
  stroke?: string;
} {
  const { colour, symbol = 'circle' } = LOOKS[ink];
  if (symbol === 'times') return { symbol, r: 4.5, stroke: colour };
  return { symbol, r: symbol === 'star' ? 6.5 : 3.5, fill: colour };
}

/** The patterns that `fillOf` refers to. */
export function hatchDefinitions(): SVGElement {
  const patterns = Object.entries(LOOKS).flatMap(([id, { colour, hatch, dark }]) =>
    hatch
      ? svgElement(
          'pattern',
          { id, width: 6, height: 6, patternUnits: 'userSpaceOnUse' },
          svgElement('rect', { width: 6, height: 6, fill: colour }),
          svgElement('path', { d: HATCHES[hatch], stroke: dark ? 'white' : TEXT, 'stroke-opacity': 0.38 }),
        )
      : [],
  );
  return svgElement('defs', {}, ...patterns);
}
