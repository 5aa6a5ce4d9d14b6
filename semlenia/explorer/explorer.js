// Text from a model reaches the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);
const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const { sweeps, phenotypes } = await new Response(
  new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();

const MEASURES = { "mean U": "mean_u", mentions: "mentions", "Dist-3": "dist3" };
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const chosen = {};
let sweep, cells, selected;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const label = (x, y, text, anchor = "start") => svg("text", { x, y, "text-anchor": anchor }, text);
const unique = (values) => [...new Set(values)];
const axis = (name) => unique(cells.map((cell) => cell[name])).sort((a, b) => a - b);
const extent = (values) => values.reduce(([a, b], v) => [Math.min(a, v), Math.max(b, v)], [Infinity, -Infinity]);
const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);
const short = (value) => String(Number(value.toPrecision(3)));
const halfWidth = (cell) => cell.sigma * Math.sqrt(2 * Math.LN2);
const excerpt = (cell, length) => sweep.texts[cell.text].text.slice(0, length) + "…";

function title(cell) {
  const place = cell.mu === null ? "" : `μ = ${cell.mu}, σ = ${cell.sigma}, `;
  return `${cell.label ? phenotypes[cell.label].title + ": " : ""}${place}α = ${cell.alpha}`;
}

const metrics = (cell) =>
  `mean U ${cell.mean_u.toFixed(3)} · PPL variance ${cell.ppl_var.toPrecision(3)} · ` +
  `Dist-3 ${cell.dist3.toFixed(2)} · ${cell.mentions} mentions`;

// The force on one token, as a share of α: Eq. 3, then soft decay.
function force(cell, u, stress = 0) {
  if (sweep.rule === "none" || cell.alpha === 0) return 0;
  if (sweep.rule === "linear") return Math.exp(-stress);
  if (u < cell.mu - halfWidth(cell)) return 0;
  const growth = 2 * Math.exp(-0.5 * ((u - cell.mu) / cell.sigma) ** 2) - 1;
  return growth > 0 ? growth * Math.exp(-stress) : growth;
}

function ramp(share) {
  const index = Math.min(Math.floor(share * 4), 3);
  return `rgb(${RAMP[index].map((part, c) => Math.round(part + (share * 4 - index) * (RAMP[index + 1][c] - part)))})`;
}

// Each menu narrows what the next one offers, and keeps its choice while that is still on offer.
function update() {
  const focused = document.activeElement?.name;
  const menus = [];
  function pick(name, options) {
    if (!options.includes(chosen[name])) chosen[name] = options[0];
    const onchange = (event) => {
      chosen[name] = options[event.target.selectedIndex];
      update();
    };
    const items = options.map((option) => html("option", option === chosen[name] ? { selected: "" } : {}, option));
    if (name !== "variant" || options.length > 1) menus.push(html("label", {}, name, html("select", { name, onchange }, ...items)));
    return chosen[name];
  }
  const narrow = (items, key, name = key) => {
    const value = pick(name, unique(items.map((item) => item[key])));
    return items.filter((item) => item[key] === value);
  };
  const alike = narrow(narrow(narrow(sweeps, "substrate"), "task"), "geometry");
  const views = alike.flatMap((own) => unique(own.cells.map((cell) => cell.alpha)).map((alpha) => ({ own, alpha })));
  const variants = narrow(views, "alpha", "α");
  sweep = variants[pick("variant", variants.map((_, index) => index + 1)) - 1].own;
  cells = narrow(sweep.cells.filter((cell) => cell.alpha === chosen["α"]), "seed");
  pick("colour", [...(cells[0].label ? ["phenotype"] : []), ...Object.keys(MEASURES)]);
  byId("choices").replaceChildren(...menus);
  byId("choices").elements[focused]?.focus();
  drawMap();
  drawSpecimens();
  const same = cells.find((cell) => cell.mu === selected?.mu && cell.sigma === selected?.sigma);
  select(same ?? cells.find((cell) => cell.label === "soliton") ?? cells[Math.floor(cells.length / 2)]);
}

function box(cell, mus = axis("mu"), sigmas = axis("sigma")) {
  const [width, height] = [580 / mus.length, 335 / sigmas.length];
  return { x: 55 + mus.indexOf(cell.mu) * width, y: 340 - (sigmas.indexOf(cell.sigma) + 1) * height, width, height };
}

function drawMap() {
  const [mus, sigmas, key] = [axis("mu"), axis("sigma"), MEASURES[chosen.colour]];
  const [low, high] = extent(cells.map((cell) => cell[key]));
  const colour = (cell) => (key ? ramp(scale(low, high, 0, 1)(cell[key])) : phenotypes[cell.label].colour);
  const tiles = cells.map((cell) =>
    svg("rect", {
      ...box(cell, mus, sigmas), class: "cell", fill: colour(cell), "shape-rendering": "crispEdges",
      onclick: () => select(cell), onpointermove: (event) => hover(cell, event),
      onpointerleave: () => (byId("tip").hidden = true),
    }),
  );
  const ticks = (values) => values.filter((value, i) => value !== null && i % Math.ceil(values.length / 10) === 0);
  const middle = (mu, sigma) => {
    const { x, y, width, height } = box({ mu, sigma }, mus, sigmas);
    return [x + width / 2, y + height / 2 + 4];
  };
  byId("map").replaceChildren(
    svg("g", {}, ...tiles),
    ...ticks(mus).map((mu) => label(middle(mu, sigmas[0])[0], 355, short(mu), "middle")),
    ...ticks(sigmas).map((sigma) => label(50, middle(mus[0], sigma)[1], short(sigma), "end")),
    label(345, 374, "μ"), label(2, 172, "σ"),
    svg("rect", { id: "cursor", fill: "none", stroke: "#000", "stroke-width": 2.5, "pointer-events": "none" }),
  );
  const entries = key
    ? [0, 0.25, 0.5, 0.75, 1].map((share) => [ramp(share), short(low + share * (high - low))])
    : Object.values(phenotypes).map((kind) => [kind.colour, kind.title]);
  byId("legend").replaceChildren(
    ...entries.map(([shade, text]) => html("span", {}, html("i", { style: `background:${shade}` }), text)),
  );
}

function hover(cell, event) {
  const tip = byId("tip");
  tip.replaceChildren(html("b", {}, title(cell)), html("p", { class: "hint" }, metrics(cell)), sweep.prompt + excerpt(cell, 500));
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight))}px`;
}

function select(cell) {
  selected = cell;
  const { tokens, u, stress, orbit } = sweep.texts[cell.text];
  fill(byId("cursor"), box(cell), []);
  byId("heading").textContent = title(cell);
  byId("metrics").textContent = metrics(cell);
  const spans = tokens.map((token, step) => {
    const push = force(cell, u[step], stress[step]) * Math.sign(cell.alpha);
    const style = `background:rgb(${push > 0 ? "27 160 110" : "220 70 50"} / ${(0.55 * Math.abs(push)).toFixed(2)})`;
    return html("span", { style, title: `U = ${u[step]}, force = ${push.toFixed(2)}` }, token);
  });
  byId("tokens").replaceChildren(html("b", {}, sweep.prompt), ...spans);
  const band = cell.mu === null ? null : [cell.mu - halfWidth(cell), cell.mu + halfWidth(cell)];
  drawTrace("potential", "potential U (shaded: attraction)", u, short, band);
  drawTrace("perplexity", "perplexity (log scale)", cell.log_ppl, (tenths) => (10 ** (tenths / 10)).toPrecision(2));
  drawOrbit(orbit);
}

function drawTrace(id, name, values, format, band) {
  const [low, high] = extent(values);
  const [x, y] = [scale(0, values.length - 1, 45, 395), scale(low, high, 102, 18)];
  const [bottom, top] = (band ?? [low, low]).map((edge) => y(Math.min(Math.max(edge, low), high)));
  byId(id).replaceChildren(
    svg("rect", { x: 45, y: top, width: 350, height: bottom - top, fill: "rgb(27 160 110 / 0.15)" }),
    svg("polyline", { points: values.map((value, step) => [x(step), y(value)]).join(" "), fill: "none", stroke: "#222" }),
    label(45, 11, name), label(40, 22, format(high), "end"), label(40, 105, format(low), "end"),
    label(45, 117, "token 1"), label(395, 117, values.length, "end"),
  );
}

function drawOrbit(orbit) {
  if (!orbit) return byId("orbit").replaceChildren(label(10, 120, "Orbits need the model at export."));
  const [xs, ys] = [0, 1].map((part) => extent([0, ...orbit.map((point) => point[part])]));
  const half = Math.max(xs[1] - xs[0], ys[1] - ys[0]) / 2;
  const centred = ([low, high], from, to) => scale((low + high) / 2 - half, (low + high) / 2 + half, from, to);
  const [x, y] = [centred(xs, 20, 220), centred(ys, 226, 26)];
  const points = orbit.map(([a, b]) => [x(a), y(b)]);
  byId("orbit").replaceChildren(
    label(4, 11, "orbit, by PCA (★ is the kernel)"),
    svg("polyline", { points: points.join(" "), fill: "none", stroke: "#bbb", "stroke-width": 0.7 }),
    ...points.map(([cx, cy], step) => svg("circle", { cx, cy, r: 2.2, fill: ramp(step / points.length) })),
    svg("text", { x: x(0), y: y(0) + 6, "text-anchor": "middle", style: "font-size:20px;fill:#d99a00" }, "★"),
    label(4, 238, "dark: first token, light: last"),
  );
}

// The commonest texts of each phenotype or, without labels, of each amount of the concept.
function drawSpecimens() {
  const amount = (cell) => (cell.mentions === 0 ? "No mention" : cell.mentions <= 15 ? "Some mentions" : "Flooded");
  const groups = Map.groupBy(cells, (cell) => cell.label ?? amount(cell));
  const cards = [...groups].flatMap(([name, members]) => {
    const kind = phenotypes[name] ?? { title: name, colour: "#999", meaning: "" };
    const texts = [...Map.groupBy(members, (cell) => cell.text).values()].sort((a, b) => b.length - a.length);
    return texts.slice(0, 4).map((same) => {
      const onclick = () => {
        select(same[0]);
        byId("detail").scrollIntoView({ block: "nearest" });
      };
      const heading = html("b", {}, `${kind.title}, ${same.length} ${same.length > 1 ? "cells" : "cell"}`);
      const attributes = { class: "specimen", style: `border-color:${kind.colour}`, title: kind.meaning, onclick };
      return html("button", attributes, heading, "…" + excerpt(same[0], 220));
    });
  });
  byId("specimens").replaceChildren(...cards);
}

byId("map").onkeydown = (event) => {
  const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  if (!move) return;
  event.preventDefault();
  const [mu, sigma] = ["mu", "sigma"].map((name, part) => axis(name)[axis(name).indexOf(selected[name]) + move[part]]);
  select(cells.find((cell) => cell.mu === mu && cell.sigma === sigma) ?? selected);
};

update();
