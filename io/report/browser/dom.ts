import { FONT_FAMILY } from '../style.ts';

// Children that are strings become text nodes. Nothing in the page ever parses markup.

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function svgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number | undefined> = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

export function button(text: string, onclick: () => void, description = text): HTMLButtonElement {
  return element('button', { onclick, title: description, ariaLabel: description }, text);
}

export function download(name: string, type: string, text: string): void {
  element('a', { download: name, href: URL.createObjectURL(new Blob([text], { type })) }).click();
}

export const FONT = { 'font-family': FONT_FAMILY, 'font-size': 12 };

const ruler = element('canvas').getContext('2d')!;
ruler.font = `${FONT['font-size']}px ${FONT['font-family']}`;

export function textWidth(text: string): number {
  return ruler.measureText(text).width;
}
