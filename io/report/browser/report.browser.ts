import type { Chart } from '../page.ts';
import { download, svgElement } from './dom.ts';
import { mount } from './figure.ts';
import { graphView } from './graph.ts';
import { hatchDefinitions } from './inks.ts';
import { installOverlays } from './pointer.ts';
import { TimelineView } from './timeline.ts';

document.body.append(svgElement('svg', { class: 'inks', width: 0, height: 0 }, hatchDefinitions()));
installOverlays();

for (const figure of document.querySelectorAll('figure')) {
  const chart: Chart = JSON.parse(figure.textContent);
  const title = figure.parentElement!.querySelector('h2')!.textContent;
  mount(figure, title, (redraw) =>
    chart.kind === 'timeline' ? new TimelineView(chart, redraw) : graphView(chart, redraw),
  );
}

document.getElementById('save-scenario')!.onclick = () =>
  download('scenario.yaml', 'application/yaml', document.getElementById('scenario')!.textContent);
