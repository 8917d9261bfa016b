/* Draws the report. Text from the data reaches the page only as text nodes and attribute
 * values, never as markup. */
"use strict";

const {metrics, report} = JSON.parse(document.getElementById("data").textContent);
const ROWS_AT_A_TIME = 500;
const MAX_ALIGNMENT_CELLS = 25e6;

const find = selector => document.querySelector(selector);
const number = value => value === null ? "?" : value.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    node.setAttribute(name, value);
  for (const child of children.flat())
    node.append(child);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function verdictOf(metric, before, after) {
  if (before === after || before === null || after === null)
    return "";
  return (after > before) === metric.higherIsBetter ? "helped" : "hurt";
}

/* Overview */

function drawHeader() {
  const rare = ["broken", "repaired"].filter(name => report.verdicts[name] > 0);
  const verdicts = ["helped", "hurt", "mixed", "unchanged", ...rare].flatMap((name, index) =>
    [index ? ", " : "", html("strong", {class: name}, `${number(report.verdicts[name])} ${name}`)]);
  find("#summary").append(
    `${counted(report.functions.length, "function")} in ${counted(report.inputs, "input")}: `,
    ...verdicts);
  find("#method").textContent =
    `Static counts in the assembly of ${report.llc} -O3${report.global_isel ? " -global-isel" : ""}` +
    `, without and with wavefold ` +
    `${report.wavefold}${report.opt ? `, both after ${report.opt} -O3` : ""}. Nothing was run.`;
  const leftOut = [
    ...report.failed.map(entry => html("li", {class: "hurt"}, entry.reason)),
    ...report.skipped.map(entry => html("li", {}, `${entry.input}: ${entry.reason}`)),
  ];
  fill(find("#left-out ul"), {}, leftOut);
  find("#left-out").hidden = leftOut.length === 0;
}

/* What the function has with wavefold, or else had without. */
function faultsOf(entry) {
  if (entry.verdict === "repaired")
    return entry.faults.before.map(fault => `Without wavefold, ${fault.reason}`);
  return entry.faults.after.map(fault =>
    `${fault.reason}${fault.inherited ? " (also without wavefold)" : ""}`);
}

function drawBroken() {
  const broken = report.functions.filter(entry => entry.verdict === "broken");
  for (const entry of broken)
    find("#broken ul").append(html("li", {}, html("code", {class: "broken"}, entry.name),
      ` in ${entry.input}: ${faultsOf(entry).join("; ")}`));
  find("#broken").hidden = broken.length === 0;
}

function percentChange(before, after) {
  if (before === after || before === 0)
    return "";
  return `${after > before ? "+" : "\u2212"}${(100 * Math.abs(after / before - 1)).toFixed(2)}%`;
}

function drawOverview() {
  const longest = Math.max(1, ...Object.values(report.totals).flatMap(t => [t.helped, t.hurt]));
  const bar = count => count === 0 ? [] : [
    html("span", {class: "bar", style: `width: ${75 * count / longest}%`}),
    html("span", {class: "amount"}, number(count)),
  ];
  for (const metric of metrics) {
    const {before, after, helped, hurt} = report.totals[metric.name];
    find("#totals tbody").append(html("tr", {},
      html("td", {class: "text"}, metric.title),
      html("td", {}, number(before)),
      html("td", {}, number(after)),
      html("td", {class: verdictOf(metric, before, after)}, percentChange(before, after))));
    find("#chart tbody").append(html("tr", {},
      html("td", {class: "text"}, metric.title),
      html("td", {class: "helped"}, bar(helped).reverse()),
      html("td", {class: "hurt text"}, bar(hurt))));
  }
}

/* One function */

function laneDiagram(sources) {
  const size = 18, left = 44, bottom = 72, lanesInRow = 16;
  const middle = lane => left + (lane + 0.5) * size;
  const box = (lane, y, label, ...more) => svg("g",
    {class: Math.floor(lane / lanesInRow) % 2 ? "odd-row" : ""},
    svg("rect", {x: left + lane * size, y, width: size, height: size}),
    svg("text", {x: middle(lane), y: y + 12}, label), more);
  const result = (source, lane) => svg("g", {class: source < 0 ? "unused" : "result"},
    svg("title", {}, source < 0 ? `lane ${lane} is unused` : `lane ${lane} reads lane ${source}`),
    box(lane, bottom, source < 0 ? "\u2013" : source),
    source < 0 ? [] : svg("path", {
      d: `M${middle(source)} ${size + 1}L${middle(lane)} ${bottom}`,
    }));
  const width = left + sources.length * size + 1;
  return svg("svg",
    {class: "lanes", width, viewBox: `0 0 ${width} ${bottom + size + 1}`, role: "img",
     "aria-label": `Lanes read from lanes ${sources.join(", ")}`},
    svg("text", {class: "caption", x: 0, y: 13}, "source"),
    svg("text", {class: "caption", x: 0, y: bottom + 12}, "result"),
    sources.map((_, lane) => box(lane, 1, lane)), sources.map(result));
}

function remarkItem(remark) {
  const place = remark.location
    ? `${remark.location.file}:${remark.location.line}:${remark.location.column}`
    : remark.value ? `%${remark.value}` : "";
  return html("li", {},
    html("span", {class: remark.kind}, remark.kind), " ", html("code", {}, remark.rule),
    `: ${remark.message} `, html("span", {class: "muted"}, place),
    remark.lane_sources ? laneDiagram(remark.lane_sources) : []);
}

/* Register numbers shift all over a function, so lines are compared without them. */
const shapeOf = line => line.replace(/\b([sva])(\d+|\[\d+:\d+\])/g, "$1");

/* Pairs of [line before, line after, whether they match], by longest common subsequence. */
function align(before, after) {
  const a = before.map(shapeOf), b = after.map(shapeOf), stride = b.length + 1;
  const fits = (a.length + 1) * stride <= MAX_ALIGNMENT_CELLS;
  const common = new Uint16Array(fits ? (a.length + 1) * stride : 0);
  for (let i = a.length - 1; fits && i >= 0; i--)
    for (let j = b.length - 1, at = i * stride + j; j >= 0; j--, at--)
      common[at] = a[i] === b[j] ? common[at + stride + 1] + 1
                                 : Math.max(common[at + stride], common[at + 1]);
  const rows = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const removed = [], added = [];
    while (a[i] !== b[j]) {
      const dropsBefore = fits ? common[(i + 1) * stride + j] >= common[i * stride + j + 1] : i <= j;
      if (j === b.length || (i < a.length && dropsBefore))
        removed.push(before[i++]);
      else
        added.push(after[j++]);
    }
    for (let k = 0; k < Math.max(removed.length, added.length); k++)
      rows.push([removed[k], added[k], false]);
    if (i < a.length)
      rows.push([before[i++], after[j++], true]);
  }
  return rows;
}

function assemblyTable({before, after}) {
  const lines = text => text.split("\n").slice(0, -1);
  const cell = (line, mark) => html("td", {class: line === undefined ? "" : mark}, line ?? "");
  return html("table", {class: "assembly"},
    html("tr", {}, html("th", {}, "Without wavefold"),
      html("th", {}, after === null ? "With wavefold (identical)" : "With wavefold")),
    align(lines(before), lines(after ?? before)).map(([left, right, same]) =>
      html("tr", {}, cell(left, same ? "" : "removed"), cell(right, same ? "" : "added"))));
}

function detailsRow(entry) {
  return html("tr", {class: "details"}, html("td", {colspan: columns.length},
    html("p", {class: "muted"}, `${entry.name} in ${entry.input}`,
      entry.processor ? `, for ${entry.processor}` : ""),
    faultsOf(entry).map(text => html("p", {class: `fault ${entry.verdict}`}, text)),
    html("h3", {}, "Remarks"),
    entry.remarks.length ? html("ul", {class: "remarks"}, entry.remarks.map(remarkItem)) : "None.",
    html("h3", {}, "Assembly"),
    html("p", {class: "muted"}, "Lines that differ only in register numbers are not marked."),
    assemblyTable(entry.assembly)));
}

/* The table of functions */

/* A metric sorts by its change, then by its value. */
const columns = [
  {heading: "Function", title: "Sort by name", class: "text", keys: e => [e.name, e.input]},
  {heading: "Verdict", title: "Sort by verdict", class: "text", keys: e => [e.verdict]},
  ...metrics.map(({name, heading, title}) => ({
    heading, title: `${title}: sort by change`, class: "",
    keys: ({before, after}) =>
      [before[name] === null || after[name] === null ? 0 : after[name] - before[name], after[name]],
  })),
];
const view = {column: columns[2], direction: 1, rows: ROWS_AT_A_TIME};

function compareEntries(first, second) {
  const a = view.column.keys(first), b = view.column.keys(second);
  const differing = a.findIndex((key, index) => key !== b[index]);
  return differing < 0 ? 0 : view.direction * (a[differing] < b[differing] ? -1 : 1);
}

function functionRow(entry) {
  const name = html("button", {class: "name", type: "button", "aria-expanded": false}, entry.name);
  const row = html("tr", {class: "function"},
    html("td", {class: "text", title: entry.input}, name,
      html("span", {class: "input"}, entry.input.split("/").slice(-2).join("/"))),
    html("td", {class: `text ${entry.verdict}`}, entry.verdict),
    metrics.map(metric => {
      const before = entry.before[metric.name], after = entry.after[metric.name];
      return html("td", {class: verdictOf(metric, before, after)},
        before === after ? number(after) : `${number(before)}\u2192${number(after)}`);
    }));
  row.addEventListener("click", () => {
    const wasOpen = name.getAttribute("aria-expanded") === "true";
    name.setAttribute("aria-expanded", !wasOpen);
    if (wasOpen)
      row.nextSibling.remove();
    else
      row.after(detailsRow(entry));
  });
  return row;
}

function drawFunctions() {
  const wanted = find("#filter").value.toLowerCase(), changedOnly = find("#changed-only").checked;
  const entries = report.functions.filter(entry =>
    !(changedOnly && entry.verdict === "unchanged") &&
    [entry.name, entry.input, entry.verdict, ...entry.remarks.map(remark => remark.rule)]
      .some(text => text.toLowerCase().includes(wanted))).sort(compareEntries);
  const shown = entries.slice(0, view.rows);
  find("#functions > tbody").replaceChildren(...shown.map(functionRow));
  find("#shown").textContent = `${number(shown.length)} of ${number(report.functions.length)} ` +
    "shown. Select one for its remarks and assembly.";
  find("#more").hidden = shown.length === entries.length;
  for (const column of columns)
    column.header.setAttribute("aria-sort",
      column !== view.column ? "none" : view.direction > 0 ? "ascending" : "descending");
}

function addControls() {
  for (const column of columns) {
    column.header = html("th", {class: column.class, title: column.title},
      html("button", {type: "button"}, column.heading));
    column.header.addEventListener("click", () => {
      view.direction = view.column === column ? -view.direction : 1;
      view.column = column;
      drawFunctions();
    });
    find("#functions > thead > tr").append(column.header);
  }
  find("#filter").addEventListener("input", drawFunctions);
  find("#changed-only").addEventListener("change", drawFunctions);
  find("#more").addEventListener("click", () => {
    view.rows += ROWS_AT_A_TIME;
    drawFunctions();
  });
}

drawHeader();
drawBroken();
drawOverview();
addControls();
drawFunctions();
