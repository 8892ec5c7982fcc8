import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile } from '../../model/package.ts';
import { scenarioYaml } from '../scenario/write.ts';
import type { KeyFigure, Origin, Page, Section } from './page.ts';
import { STYLE } from './style.ts';

/** The page as one file. Its words and tables need no script; its charts are drawn from the data in it. */
export function reportHtml({ title, setUp, answer, figures, sections, origin }: Page): string {
  const script = readFileSync(packageFile('dist/report.browser.js'), 'utf8');
  const policy = [
    `default-src 'none'`,
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(STYLE)}`,
    `base-uri 'none'`,
    `form-action 'none'`,
    `require-trusted-types-for 'script'`,
  ];
  const [headline, ...details] = answer;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p class="quiet">${setUp}</p>
<p class="headline">${unbroken(headline)}</p>
${details.map((sentence) => markup`<p>${sentence}</p>`)}
<dl class="figures">${figures.map(figureMarkup)}</dl>
</header>
<main>
<noscript><p>The charts need JavaScript.</p></noscript>
${sections.map(sectionMarkup)}
</main>
${originMarkup(origin)}
<script>${new Markup(script)}</script>
</body>
</html>
`.text;
}

/** Keeps each figure on one line with its units. */
function unbroken(sentence: string): Content {
  const parts = sentence.split(/(\d[\d.,]* [a-zA-Z]+(?: \d+ [a-z]+)?)/);
  return parts.map((part, i) => (i % 2 === 0 ? part : markup`<span>${part}</span>`));
}

function figureMarkup({ label, value, remark = '' }: KeyFigure): Markup {
  return markup`<div><dt>${label}</dt><dd class="value">${value}</dd><dd class="quiet">${remark}</dd></div>`;
}

function sectionMarkup({ title, caption, chart, table, notes = [] }: Section): Markup {
  // Without a `<`, the data can neither close its element nor open a comment.
  const data = chart && new Markup(JSON.stringify(chart).replaceAll('<', '\\u003c'));
  return markup`<section>
<h2>${title}</h2>
${caption && markup`<p class="quiet">${caption}</p>`}
${data && markup`<figure><script type="application/json">${data}</script></figure>`}
${table && tableMarkup(table)}
${notes.map((note) => markup`<p class="note">${note}</p>`)}
</section>
`;
}

function tableMarkup([header, ...rows]: string[][]): Markup {
  const body = rows.map((row) => markup`<tr>${header.map((_, i) => markup`<td>${row[i]}</td>`)}</tr>\n`);
  return markup`<div class="table"><table>
<thead><tr>${header.map((name) => markup`<th>${name}</th>`)}</tr></thead>
<tbody>${body}</tbody>
</table></div>`;
}

function originMarkup({ scenario, version, command }: Origin): Markup {
  return markup`<footer>
<h2>Reproduce it</h2>
<p class="quiet">Simulated by burstsim ${version} with seed ${String(scenario.seed)}. Save the scenario, then run:</p>
<pre id="command">${['burstsim', ...command, '--report', 'report.html'].map(shellWord).join(' ')}</pre>
<details><summary>The scenario, with every default filled in</summary>
<pre id="scenario">${scenarioYaml(scenario)}</pre>
</details>
<button id="save-scenario">Save scenario.yaml</button>
</footer>`;
}

function shellWord(word: string): string {
  return /^[\w.,:=/-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function hashOf(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

class Markup {
  constructor(readonly text: string) {}
}

type Content = string | Markup | undefined | Content[];

/** A template in which every string stays text. */
function markup(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(String.raw({ raw: template }, ...contents.map(render)));
}

function render(content: Content = ''): string {
  if (Array.isArray(content)) return content.map(render).join('');
  if (content instanceof Markup) return content.text;
  return content.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
