// Elements and charts. Text from a model reaches the page only as text nodes, never as markup.
const byId = (id) => document.getElementById(id);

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
const line = (points, stroke, width = 1) =>
  svg("polyline", { points: points.join(" "), fill: "none", stroke, "stroke-width": width });

const unique = (values) => [...new Set(values)];
const extent = (values) => values.reduce(([a, b], v) => [Math.min(a, v), Math.max(b, v)], [Infinity, -Infinity]);
const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);
const short = (value) => String(Number(value.toPrecision(3)));
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const halfWidth = (cell) => cell.sigma * Math.sqrt(2 * Math.LN2);
const tint = (push, alpha) => `rgb(${push > 0 ? "27 160 110" : "220 70 50"} / ${alpha})`;

function grouped(items, key) {
  const groups = new Map();
  for (const item of items) (groups.get(key(item)) ?? groups.set(key(item), []).get(key(item))).push(item);
  return groups;
}

function sharedLength(first, second) {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
function ramp(share) {
  const index = Math.min(Math.floor(share * 4), 3);
  return `rgb(${RAMP[index].map((part, c) => Math.round(part + (share * 4 - index) * (RAMP[index + 1][c] - part)))})`;
}

// Charts are drawn in the screen's own pixels, so that their letters never shrink.
function paint(id, height, draw) {
  const node = byId(id);
  node.setAttribute("height", height);
  node.replaceChildren(...draw(node.getBoundingClientRect().width));
}

function drawTrace(id, values, count, format, band) {
  paint(id, 130, (width) => {
    const [low, high] = extent(values);
    const [x, y] = [scale(0, values.length - 1, 48, width - 6), scale(low, high, 108, 8)];
    const [bottom, top] = (band ?? [low, low]).map((edge) => y(Math.min(Math.max(edge, low), high)));
    return [
      svg("rect", { x: 48, y: top, width: Math.max(width - 54, 0), height: bottom - top, fill: tint(1, 0.15) }),
      line(values.slice(0, count).map((value, step) => [x(step), y(value)]), "#222"),
      label(43, 14, format(high), "end"), label(43, 110, format(low), "end"),
      label(48, 126, "token 1"), label(width - 6, 126, values.length, "end"),
    ];
  });
}

// The curve is known only for the paper's rule. The dots are the pushes that were really applied, under any rule.
function drawGrowth(cell, potentials, isLenia, count) {
  paint("growth", 130, (width) => {
    const edges = isLenia ? [cell.mu - 2 * halfWidth(cell), cell.mu + 2 * halfWidth(cell)] : [];
    const [low, high] = extent([...potentials, ...edges]);
    const most = Math.max(100, ...cell.push.map(Math.abs));
    const [x, y] = [scale(low, high, 40, width - 8), scale(-most, most, 108, 8)];
    const growth = (u) => (u < cell.mu - halfWidth(cell) ? 0 : 2 * Math.exp(-0.5 * ((u - cell.mu) / cell.sigma) ** 2) - 1);
    const places = Array.from({ length: isLenia ? 121 : 0 }, (_, step) => low + ((high - low) * step) / 120);
    return [
      line([[x(low), y(0)], [x(high), y(0)]], "#999"),
      line(places.map((u) => [x(u), y(100 * growth(u))]), "#222", 1.5),
      ...potentials.slice(0, count).map((u, step) => {
        const push = cell.push[step];
        return svg("circle", { cx: x(u), cy: y(push), r: 3, fill: push ? tint(push, 0.6) : "#8888" });
      }),
      label(34, 14, "pull", "end"), label(34, 110, "away", "end"),
      label(40, 126, `U = ${short(low)}`), label(width - 4, 126, short(high), "end"),
      ...(isLenia ? [label(x(cell.mu), y(0) + 14, "μ", "middle")] : []),
    ];
  });
}

function drawOrbit(orbit, count) {
  paint("orbit", 130, (width) => {
    if (!orbit) return [label(0, 65, "This needs the model at export.")];
    const [xs, ys] = [0, 1].map((part) => extent([0, ...orbit.map((point) => point[part])]));
    const size = Math.min((width - 24) / (xs[1] - xs[0] || 1), 106 / (ys[1] - ys[0] || 1));
    const place = ([a, b]) => [width / 2 + (a - (xs[0] + xs[1]) / 2) * size, 65 - (b - (ys[0] + ys[1]) / 2) * size];
    const [points, [x, y]] = [orbit.slice(0, count).map(place), place([0, 0])];
    return [
      line(points, "#bbb", 0.7),
      ...points.map(([cx, cy], step) => svg("circle", { cx, cy, r: 2.5, fill: ramp(step / orbit.length) })),
      svg("text", { x, y: y + 7, "text-anchor": "middle", style: "font-size:22px;fill:#9a6700" }, "★"),
    ];
  });
}

// The branches of a tree of `leaves`, which are sorted so that relatives are neighbours. Each has `ids` and `cells`.
function branches(leaves, first = 0, last = leaves.length, start = 0, parent = null) {
  const end = sharedLength(leaves[first].ids, leaves[last - 1].ids);
  const cells = leaves.slice(first, last).reduce((sum, leaf) => sum + leaf.cells.length, 0);
  const own = { first, last, start, end, cells, row: (first + last - 1) / 2, parent };
  const found = [own];
  for (let from = first, to = first; last - first > 1 && from < last; from = to) {
    while (to < last && leaves[to].ids[end] === leaves[from].ids[end]) to++;
    found.push(...branches(leaves, from, to, end, own));
  }
  return found;
}
