"use strict";
// Every text goes in through `append` or `textContent`, so none is ever read as markup.
const byId = (id) => document.getElementById(id);
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const data = JSON.parse(new TextDecoder().decode(bytes(byId("data").textContent)));
const two = data.communities.length === 2;
const COLUMNS = { Word: "sign", Divergence: "divergence", q: "q_value", "Used more by": "used_more_by" };
let chosen = null, typing = false, order = { by: "divergence", rising: false };

function make(tag, attributes, ...children) {
  const drawn = ["circle", "line", "text", "title"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const cells = (tag, values) => values.map((value) => make(tag, {}, value));
const q = (sign) => (!data.tested ? "not tested" : sign.q_value < 0.001 ? "<0.001" : sign.q_value.toFixed(3));
const lean = (sign) => (two && sign.used_more_by === data.communities[0] ? -sign.log_odds : sign.log_odds);
const plain = (text) => text.toLowerCase().replace(/['’]/g, "");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
// A side is named only if its log-odds are at least one standard error from 0.
function usedMoreBy(sign) {
  const own = sign.texts.find(([name]) => name === sign.used_more_by)?.[1] ?? 0;
  const rest = sign.texts.reduce((sum, [, count]) => sum + count, 0) - own;
  return own && sign.log_odds < Math.sqrt(1 / own + 1 / rest) ? "About equal" : sign.used_more_by;
}

const typed = () => plain(byId("search").value.trim()).replace(/\s+/g, " ");
const named = (word) => data.signs.find((sign) => plain(sign.sign) === word);
const address = (sign) => `#${new URLSearchParams({ word: sign.sign })}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const searched = (sign) => plain(["", sign.sign, ...sign.senses.flatMap((sense) => [sense.phrases, sense.words])].join(" "));
const matches = (sign) => searched(sign).includes(` ${typed()}`);

function choose(sign) {
  chosen = sign;
  drawRows();
  drawPlot();
  drawDetail();
}

function reveal() {
  byId("detail").firstChild.focus({ preventScroll: true });
  const top = byId("detail").getBoundingClientRect().top;
  if (top < 0 || top > innerHeight / 2) byId("detail").scrollIntoView();
}

function visit(sign) {
  typing = false;
  if (location.hash !== address(sign)) history.pushState(null, "", address(sign));
  choose(sign);
  reveal();
}

function follow() {
  const word = new URLSearchParams(location.hash.slice(1)).get("word"), sign = word && named(plain(word));
  typing = false;
  byId("search").value = word && !sign ? word : "";
  choose(word ? sign : data.signs.find((one) => one.clear));
  if (sign) reveal();
  else if (word) byId("found").scrollIntoView({ block: "center" });
}

// The address follows what is typed. A run of keys is one step for the Back button.
function search() {
  const sign = named(typed()), word = sign?.sign ?? typed();
  history[typing ? "replaceState" : "pushState"](null, "", word ? address({ sign: word }) : "#");
  typing = true;
  choose(word ? sign : data.signs.find((one) => one.clear));
  byId("list").scrollTop = 0;
}

function drawRows() {
  const key = (sign) => (order.by === "used_more_by" ? usedMoreBy(sign) : sign[order.by]), exact = named(typed());
  const shown = data.signs.filter(matches).sort((a, b) => (order.rising ? 1 : -1) * ((key(a) > key(b)) - (key(a) < key(b))));
  const row = (sign) => {
    const link = make("a", { href: address(sign) }, sign.sign);
    link.addEventListener("click", (event) => event.ctrlKey || event.metaKey || (event.preventDefault(), visit(sign)));
    const kinds = `${sign.clear ? "" : "unclear"} ${sign === chosen ? "chosen" : ""}`;
    return make("tr", { class: kinds }, ...cells("td", [link, sign.divergence.toFixed(3), q(sign), usedMoreBy(sign)]));
  };
  const part = (heading, signs) => (signs.length ? [make("tr", {}, make("th", { colspan: 4 }, heading)), ...signs.map(row)] : []);
  const rest = shown.filter((sign) => sign !== exact);
  byId("rows").replaceChildren(
    ...part("The word that you typed", exact ? [exact] : []),
    ...part("Clear", rest.filter((sign) => sign.clear)),
    ...part(data.tested ? "Not clear: their order may be chance" : "Not tested: their order may be chance", rest.filter((sign) => !sign.clear)),
  );
  Object.values(COLUMNS).forEach((by, number) =>
    byId("columns").children[number].setAttribute("aria-sort", by !== order.by ? "none" : order.rising ? "ascending" : "descending"));
  const unscored = typed() && !exact ? `“${typed()}” was not scored. To score it, name it among the report's signs. ` : "";
  byId("found").textContent = `${unscored}Showing ${shown.length} of ${data.signs.length} words.${data.tested ? " Blue dots are clear." : ""}`;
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
  for (const sign of new Set([chosen ?? data.signs[0], ...data.signs])) {
    const cx = x(lean(sign)), cy = y(sign.divergence), half = 3.6 * sign.sign.length;
    const kinds = [sign.clear && "clear", !matches(sign) && "faded", sign === chosen && "chosen"];
    const dot = make("circle", { cx, cy, r: 4.5, class: kinds.filter(Boolean).join(" ") }, make("title", {}, sign.sign));
    dot.addEventListener("click", () => visit(sign));
    parts.unshift(dot);
    const centre = Math.min(Math.max(cx, left + half), width - half);
    if (matches(sign) && (sign.clear || sign === chosen) && taken.length < 14 && taken.every(([a, b, own]) => Math.abs(a - centre) > half + own || Math.abs(b - cy) > 13)) {
      taken.push([centre, cy, half]);
      parts.push(label(centre, cy - 8, "middle", sign.sign));
    }
  }
  byId("plot").replaceChildren(...parts);
}

function marked(sentence) {
  const word = chosen.sign.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("'", "['’]");
  // Some scripts put no spaces between words, so there a part of a run of letters will do.
  const found = new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`, "iu").exec(sentence) ?? new RegExp(word, "iu").exec(sentence);
  return found ? [sentence.slice(0, found.index), make("mark", {}, found[0]), sentence.slice(found.index + found[0].length)] : [sentence];
}

function drawSense(sense, number) {
  const share = (one) => {
    const bar = make("span", { class: "bar", style: `--share: ${percent(one.share)}` });
    const range = one.share_low === null ? "" : ` [${percent(one.share_low)}, ${percent(one.share_high)}]`;
    const uses = counted(one.uses, "use") + (data.named ? ` by ${counted(one.authors, "speaker")}` : "");
    return make("tr", {}, ...cells("td", [one.community, bar, percent(one.share) + range, uses]));
  };
  const quote = (one) =>
    make("blockquote", {}, make("span", { dir: "auto" }, ...marked(one.passage)), make("cite", {}, [one.community, one.author, one.date].filter(Boolean).join(", ")));
  const several = chosen.senses.length > 1;
  return [
    make("h4", {}, (several ? `Sense ${number + 1}` : "One sense") + (sense.phrases ? `: ${sense.phrases}` : "")),
    ...(several ? [make("p", { class: "hint" }, `Context words: ${sense.words || "none stand out"}. ${data.named ? "Its share of a speaker's uses, on average over each side's speakers" : "Its share of each side's uses"}:`)] : []),
    ...(several ? [make("table", { class: "shares" }, ...sense.shares.map(share))] : []),
    ...sense.passages.map(quote),
  ];
}

function drawDetail() {
  const hint = typed() ? `“${typed()}” was not scored.` : "Choose a word to see its senses and examples.";
  if (!chosen) return byId("detail").replaceChildren(make("p", { class: "hint" }, hint));
  const [value, low, high] = ["", "_low", "_high"].map((end) => chosen[`divergence${end}`]?.toFixed(3));
  const texts = chosen.texts.map(([name, count]) => `${count} of ${name}`).join(", ");
  const about = `Divergence ${value}${data.tested ? ` [${low}, ${high}], q ${q(chosen)}` : ""}. Texts that use it: ${texts}.${data.tested ? " Brackets are 95% intervals." : ""}`;
  const back = make("button", {}, "Back to the table");
  back.addEventListener("click", () => (byId("rows").querySelector(".chosen a") ?? byId("search")).focus());
  byId("detail").replaceChildren(
    make("h3", { tabindex: -1 }, chosen.sign), back, make("p", {}, chosen.summary), make("p", { class: "hint" }, about), ...chosen.senses.flatMap(drawSense));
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
byId("summary").append(...cells("p", data.answer));
byId("notes").append(...cells("p", data.notes));
byId("method").textContent = data.method;
byId("save").href = URL.createObjectURL(new Blob([bytes(data.csv)], { type: "text/csv" }));
for (const [heading, by] of Object.entries(COLUMNS)) {
  const button = make("button", {}, heading);
  button.addEventListener("click", () => {
    order = { by, rising: by === order.by ? !order.rising : by !== "divergence" };
    drawRows();
    byId("list").scrollTop = 0;
  });
  byId("columns").append(make("th", {}, button));
}
byId("search").addEventListener("input", search);
byId("ask").addEventListener("submit", (event) => {
  event.preventDefault();
  if (named(typed())) visit(named(typed()));
});
addEventListener("resize", drawPlot);
addEventListener("hashchange", follow);
drawIndex();
follow();
