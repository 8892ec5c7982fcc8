/** Named fonts, so that a saved chart looks the same in an editor. */
export const FONT_FAMILY = '-apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';

export const STYLE = `
:root { --ink: #1b2330; --quiet: #586273; --rule: #dde1e7; --wash: #f4f6f8; --accent: #14508c; color-scheme: light; }
* { box-sizing: border-box; }
body {
  max-width: 1120px; margin: 0 auto; padding: 36px clamp(14px, 4vw, 40px) 56px;
  color: var(--ink); background: white; font: 15px/1.5 ${FONT_FAMILY}; overflow-wrap: anywhere;
}
h1, h2, p, dl, dd, figure { margin: 0; }
h1 { font-size: 17px; color: var(--accent); }
h2 { font-size: 18px; line-height: 1.3; }
p { max-width: 58rem; margin-top: 4px; }
section, footer { margin-top: 40px; }
footer { padding-top: 28px; border-top: 1px solid var(--rule); }
.quiet, .note, dt, summary { color: var(--quiet); font-size: 14px; }
.note { margin-top: 10px; }
.note + .note { margin-top: 4px; }
.headline { max-width: none; margin: 18px 0 8px; font-size: clamp(20px, 3.2vw, 27px); font-weight: 600; line-height: 1.25; text-wrap: balance; }
.headline span { white-space: nowrap; }

.figures { display: flex; flex-wrap: wrap; gap: 10px; margin-top: 22px; }
.figures > div { flex: 1 1 150px; padding: 11px 14px; border-radius: 6px; background: var(--wash); }
.figures .value { font-size: 21px; font-weight: 600; line-height: 1.35; }
.figures .quiet { font-size: 13px; line-height: 1.35; }

.table {
  margin-top: 12px; overflow-x: auto;
  background: linear-gradient(white, white) right / 14px 100% no-repeat local,
    linear-gradient(to left, #1b233038, transparent) right / 14px 100% no-repeat scroll;
}
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 5px 0 5px clamp(14px, 3vw, 32px); border-bottom: 1px solid var(--rule); text-align: right; }
td:nth-child(2):last-child { white-space: normal; overflow-wrap: normal; }
th { color: var(--quiet); font-weight: 600; }
th:first-child, td:first-child { padding-left: 0; text-align: left; }

pre { margin: 10px 0; padding: 10px 14px; border-radius: 6px; background: var(--wash); font-size: 13px; white-space: pre-wrap; }
summary { margin-bottom: 10px; cursor: pointer; }
button, select {
  min-width: 32px; max-width: 100%; height: 30px; padding: 0 10px; border: 1px solid #c3c9d2; border-radius: 5px;
  color: inherit; background: white; font: inherit; font-size: 13px; cursor: pointer;
}
button:hover:enabled { background: var(--wash); }
button:disabled { color: #9aa2ae; border-color: var(--rule); cursor: default; }

.tools { display: flex; flex-wrap: wrap; gap: 6px; margin: 10px 0; }
.tools > :last-child { margin-left: auto; }
.drawing { display: flex; flex-wrap: wrap; user-select: none; touch-action: pan-y pinch-zoom; }
.drawing svg { max-width: 100%; height: auto; }
.drawing .plot + .legend { margin-top: 8px; }
.drawing .plot { cursor: crosshair; }
.inks { position: absolute; }
.tip, .outline, .selection { position: fixed; pointer-events: none; }
.outline { outline: 2px solid var(--ink); border-radius: 1px; }
.selection { border: 1px solid var(--accent); background: #14508c22; }
.tip {
  width: max-content; max-width: min(340px, 94vw); padding: 7px 10px; border: 1px solid var(--rule); border-radius: 6px;
  background: white; box-shadow: 0 3px 12px #1b233026; font-size: 13px; line-height: 1.4;
}
.tip div { display: flex; justify-content: space-between; gap: 18px; }
.tip span:first-child { color: var(--quiet); }

@media print {
  button { display: none; }
  section { break-inside: avoid; }
}
`;
