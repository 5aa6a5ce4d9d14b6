"use strict";
// Every text goes in through `append` or `textContent`, so none is ever read as markup.
const byId = (id) => document.getElementById(id);
const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const data = JSON.parse(new TextDecoder().decode(bytes));
const two = data.communities.length === 2;
let chosen = data.signs[0];

function make(tag, attributes, ...children) {
  const drawn = ["circle", "line", "text", "title"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const cells = (tag, values) => values.map((value) => make(tag, {}, value));
const q = (sign) => (!data.tested ? "not tested" : sign.q_value < 0.001 ? "<0.001" : sign.q_value.toFixed(3));
const isClear = (sign) => data.tested && sign.q_value < 0.05;
const lean = (sign) => (two && sign.used_more_by === data.communities[0] ? -sign.log_odds : sign.log_odds);
const plain = (text) => text.toLowerCase().replaceAll("’", "'");

function matches(sign) {
  return plain([sign.sign, ...sign.sides.map((side) => side.words)].join(" ")).includes(plain(byId("search").value.trim()));
}

function choose(sign) {
  chosen = sign;
  data.signs.forEach((one, number) => byId("rows").children[number].classList.toggle("chosen", one === chosen));
  drawPlot();
  drawDetail();
}

function drawPlot() {
  const width = byId("plot").getBoundingClientRect().width, left = 52, bottom = 300;
  const scores = data.signs.map((sign) => sign.divergence), reach = Math.max(0.1, ...data.signs.map((sign) => sign.log_odds));
  const low = Math.min(0, ...scores), high = Math.max(0.001, ...scores), from = two ? -reach : 0;
  const x = (value) => left + 12 + ((value - from) / (reach - from)) * (width - left - 30);
  const y = (value) => bottom - 8 - ((value - low) / (high - low)) * (bottom - 32);
  const label = (across, down, anchor, text, more = {}) => make("text", { x: across, y: down, "text-anchor": anchor, ...more }, text);
  const parts = [make("line", { x1: left, x2: width, y1: y(0), y2: y(0) }), make("line", { x1: x(0), x2: x(0), y1: 16, y2: bottom })];
  for (const value of [0, high / 2, high]) parts.push(label(left - 2, y(value) + 4, "end", value.toFixed(3)));
  for (const value of new Set([from, 0, reach])) parts.push(label(x(value), bottom + 14, "middle", Math.abs(value).toFixed(1)));
  parts.push(label(-bottom / 2, 11, "middle", "divergence", { transform: "rotate(-90)" }));
  const [first, second] = data.communities.map((name) => name.slice(0, 14));
  parts.push(label(left, bottom + 33, "start", two ? `← more by ${first}` : ""));
  parts.push(label(width, bottom + 33, "end", two ? `more by ${second} →` : "log-odds in the community that uses it most →"));
  const taken = [];
  for (const sign of new Set([chosen, ...data.signs])) {
    const cx = x(lean(sign)), cy = y(sign.divergence), half = 3.6 * sign.sign.length;
    const kinds = [isClear(sign) && "clear", !matches(sign) && "faded", sign === chosen && "chosen"];
    const dot = make("circle", { cx, cy, r: 4.5, class: kinds.filter(Boolean).join(" ") }, make("title", {}, sign.sign));
    dot.addEventListener("click", () => choose(sign));
    parts.unshift(dot);
    const centre = Math.min(Math.max(cx, left + half), width - half);
    if (matches(sign) && taken.length < 14 && taken.every(([a, b, own]) => Math.abs(a - centre) > half + own || Math.abs(b - cy) > 13)) {
      taken.push([centre, cy, half]);
      parts.push(label(centre, cy - 8, "middle", sign.sign));
    }
  }
  byId("plot").replaceChildren(...parts);
}

function marked(sentence) {
  const start = plain(sentence).indexOf(chosen.sign), end = start + chosen.sign.length;
  return start < 0 ? [sentence] : [sentence.slice(0, start), make("mark", {}, sentence.slice(start, end)), sentence.slice(end)];
}

function drawDetail() {
  const [value, low, high] = ["", "_low", "_high"].map((end) => chosen[`divergence${end}`]?.toFixed(3));
  const about = `Divergence ${value}${data.tested ? ` [${low}, ${high}], q ${q(chosen)}` : ", not tested"}. Used more by ${chosen.used_more_by}, at log-odds of ${chosen.log_odds.toFixed(2)}.`;
  const sides = chosen.sides.flatMap((side) => [
    make("h3", {}, side.name),
    make("p", { class: "hint" }, `In ${side.texts} texts. Context words: ${side.words || "none stand out"}.`),
    ...side.examples.map((sentence) => make("blockquote", { dir: "auto" }, ...marked(sentence))),
  ]);
  byId("detail").replaceChildren(make("h2", {}, chosen.sign), make("p", { class: "hint" }, about), ...sides);
}

function search() {
  data.signs.forEach((sign, number) => (byId("rows").children[number].hidden = !matches(sign)));
  byId("found").textContent = `${data.signs.filter(matches).length} of ${data.signs.length} words. ${data.tested ? "Blue dots are clear, and the" : "The"} scale across is log-odds.`;
  drawPlot();
}

function drawIndex() {
  if (data.index.missing) return byId("index").append(make("p", {}, data.index.missing));
  const range = (low, high) => (low === null ? "" : `${low.toFixed(3)} to ${high.toFixed(3)}`);
  const rows = data.index.rows.map((row) =>
    make("tr", {}, ...cells("td", [row.name, row.reason ?? row.index.toFixed(3), range(row.index_low, row.index_high), range(row.null_low, row.null_high)])));
  byId("index").append(
    make("img", { src: `data:image/png;base64,${data.index.image}`, alt: "The index by period. The table below has its values." }),
    make("table", {}, make("tr", {}, ...cells("th", ["Period", "Index", "95% interval", "Made-up"])), ...rows),
  );
}

document.title = byId("title").textContent = data.title;
const sides = data.communities.join(", ").replace(/, (?!.*, )/, " and ");
byId("summary").textContent = data.tested
  ? `Of ${data.signs.length} words and phrases, ${data.signs.filter(isClear).length} clearly differ in use between ${sides}.`
  : `It is not known whether any of these ${data.signs.length} words and phrases differs in use between ${sides} by more than chance.`;
byId("notes").append(...cells("p", data.notes));
byId("method").textContent = data.method;
for (const sign of data.signs) {
  const button = make("button", {}, sign.sign);
  button.addEventListener("click", () => {
    choose(sign);
    byId("detail").firstChild.scrollIntoView({ block: "nearest" });
  });
  byId("rows").append(make("tr", {}, ...cells("td", [button, sign.divergence.toFixed(3), q(sign), sign.used_more_by])));
}
byId("search").addEventListener("input", search);
addEventListener("resize", drawPlot);
search();
choose(chosen);
drawIndex();
