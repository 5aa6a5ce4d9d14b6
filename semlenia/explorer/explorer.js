// The page. Its whole state is in the address: every control calls `go`, and `show` draws what the address says.
const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const { sweeps, kinds, note } = await new Response(
  new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();

const MENTIONS = [[0, "none"], [1, "1"], [2, "2"], [5, "3 to 5"], [15, "6 to 15"], [Infinity, "more"]];
const MEANINGS = {
  "mean U": "The mean potential over the text. Its V shape comes from the growth curve alone, and says nothing of meaning.",
  mentions: "How often the text uses one of the concept's words.",
  variety: "The share of the whole text's three-token sequences that are distinct (Dist-3). A text that loops only at its end can still score high.",
};
const GEOMETRIES = {
  paper: "This map uses the paper's equations as they are written.",
  whitened: "This map is of the whitened variant, which measures nearness in another way than the paper does. It does not show that the paper reproduces.",
};
const UNLABELLED = { title: "No label", colour: "#fff", meaning: "" };
const KINDS = new Map(kinds);
const AXES = {
  mu: ["μ", "where it pulls"], sigma: ["σ", "how wide the band is"], strength: ["strength", "the dose"],
  alpha: ["α", "how hard it pulls"], seed: ["seed", "the random numbers"],
};
let view, drawn, leaves, wasArrow, player;

const kindOf = (cell) => KINDS.get(cell.label) ?? UNLABELLED;
const amountOf = (cell) => MENTIONS.findIndex(([most]) => cell.mentions <= most);
const textOf = (cell) => view.sweep.texts[cell.text];
const keyOf = (cell, axes = view.axes) => axes.map((name) => cell[name]).join("_");
const placeOf = (cell, { dials, axes }) =>
  Object.keys(AXES).filter((name) => dials.includes(name) && cell[name] !== null && (name !== "seed" || axes.includes(name)))
    .map((name) => `${AXES[name][0]} = ${cell[name]}`).join(", ");
const title = (cell, sweep = view.sweep) => [cell.label !== null && kindOf(cell).title, placeOf(cell, layout(sweep))].filter(Boolean).join(": ");
const isUnsteered = (cell) => String(textOf(cell).ids) === String(view.sweep.unsteered[cell.seed]?.ids);
const metrics = (cell) =>
  `${counted(cell.mentions, "mention")} of the concept · variety ${cell.dist3.toFixed(2)} · mean U ${cell.mean_u.toFixed(3)}`;

// The map's two axes are the first dials that vary, and each other dial gets a menu.
function layout(sweep) {
  if (sweep.layout) return sweep.layout;
  const own = sweep.rule === "dose" ? ["strength", "seed"] : Object.keys(AXES);
  const dials = own.filter((name) => name in sweep.cells[0]);
  const values = (name) => unique(sweep.cells.map((cell) => cell[name]));
  const isCalibrated = unique(sweep.cells.map((cell) => keyOf(cell, ["strength", "alpha"]))).length === values("strength").length;
  const varied = dials.filter((name) => values(name).length > 1 && !(name === "alpha" && isCalibrated)); // then α follows the strength
  const [across = dials[0], up = dials.find((name) => name !== across && values(name).length === 1)] = varied;
  const menus = Object.fromEntries(varied.slice(2).map((name) => [name, values(name)]));
  return (sweep.layout = { dials, axes: [across, up], menus });
}

function read() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const among = (name, options) => options.find((option) => String(option) === asked.get(name)) ?? options[0];
  const number = among("sweep", [...sweeps.keys()]);
  const sweep = sweeps[number], { axes, menus } = layout(sweep);
  const chosen = Object.fromEntries(Object.entries(menus).map(([name, values]) => [name, among(name, values)]));
  const cells = sweep.cells.filter((cell) => Object.entries(chosen).every(([name, value]) => cell[name] === value));
  const colours = [...(cells.some((cell) => cell.label !== null) ? ["label"] : []), "mentions", "mean U", "variety"];
  const cell = cells.find((one) => keyOf(one, axes) === asked.get("cell")) ?? specimen(cells);
  const pinned = (asked.get("with") ?? "").split("_").map(Number);
  const other = asked.has("with") ? sweeps[pinned[0]]?.cells[pinned[1]] : undefined;
  return { number, sweep, axes, menus, chosen, cells, colours, colour: among("colour", colours), cell, other, pinned };
}

// A varied text that mentions the concept about five times, and a soliton if there is one.
function specimen(cells) {
  const cost = (cell) => Math.abs(cell.mentions - 5) + 100 * (cell.dist3 < 0.85) + 20 * (cell.label !== "soliton") - cell.dist3;
  return cells.reduce((best, cell) => (cost(cell) < cost(best) ? cell : best));
}

// A run of arrow keys is one step for the Back button.
function go(changes, arrow = false) {
  const { number, chosen, colour, cell, other, pinned } = view;
  const now = { sweep: number, ...chosen, colour, cell: keyOf(cell), with: other && pinned.join("_") };
  const kept = Object.entries({ ...now, ...changes }).filter(([, value]) => value !== undefined);
  history[arrow && wasArrow ? "replaceState" : "pushState"](null, "", `#${new URLSearchParams(kept)}`);
  show();
  wasArrow = arrow;
}
const choose = (cell, arrow) => go({ cell: keyOf(cell) }, arrow);
const pick = (cell) => (choose(cell), reveal());

// Scroll only if the text's first lines are out of sight. An arrow key scrolls as little as it can, to keep the map.
function reveal(least = false) {
  const { top } = byId("tokens").getBoundingClientRect(), lowest = innerHeight - 120;
  if (top > lowest && least) scrollBy(0, top - lowest);
  else if (top < 0 || top > lowest) byId("detail").scrollIntoView();
}

function show() {
  view = read();
  wasArrow = false;
  byId("tip").hidden = true;
  const picture = [view.number, ...Object.values(view.chosen), view.colour, document.body.clientWidth].join();
  if (picture !== drawn) for (const draw of [drawMenus, drawMap, drawTree, drawSpecimens, drawDefaults]) draw();
  drawn = picture;
  drawCell();
  drawComparison();
}

function drawMenus() {
  const focused = document.activeElement?.name;
  const menu = (name, caption, values, chosen, words = String) => {
    const options = values.map((value) => html("option", { value, ...(value === chosen && { selected: "" }) }, words(value)));
    const onchange = (event) => go({ [name]: event.target.value, ...(name === "sweep" && { cell: undefined }) });
    return values.length > 1 || name === "sweep" ? [html("label", {}, caption, html("select", { name, onchange }, ...options))] : [];
  };
  byId("choices").replaceChildren(
    ...menu("sweep", "Model, opening and concept", [...sweeps.keys()], view.number, (number) => sweeps[number].title),
    ...Object.entries(view.menus).flatMap(([name, values]) => menu(name, `${AXES[name][0]}: ${AXES[name][1]}`, values, view.chosen[name])),
    ...menu("colour", "Colour by", view.colours, view.colour, (name) => (name === "label" ? "kind of text" : name)),
  );
  byId("about").textContent = view.sweep.title; // a narrow menu cuts it short
  byId("geometry").textContent = GEOMETRIES[view.sweep.about.geometry];
  byId("choices").elements[focused]?.focus({ preventScroll: true });
}

const axis = (name) => unique(view.cells.map((cell) => cell[name])).sort((a, b) => a - b);

function colouring() {
  if (view.colour === "label") {
    const present = [...KINDS.values(), UNLABELLED].filter((kind) => view.cells.some((cell) => kindOf(cell) === kind));
    return [(cell) => kindOf(cell).colour, present.map((kind) => [kind.colour, kind.title, kind.meaning])];
  }
  if (view.colour === "mentions") {
    const shade = (amount) => (amount ? ramp((5 - amount) / 4) : "#e3e3e3");
    return [(cell) => shade(amountOf(cell)), MENTIONS.map(([, words], amount) => [shade(amount), words])];
  }
  const key = view.colour === "variety" ? "dist3" : "mean_u";
  const [low, high] = extent(view.cells.map((cell) => cell[key]));
  const entries = [0, 0.25, 0.5, 0.75, 1].map((share) => [ramp(share), short(low + share * (high - low))]);
  return [(cell) => ramp(scale(low, high, 0, 1)(cell[key])), entries];
}

function drawMap() {
  const [[xs, ys], [colour, entries]] = [view.axes.map(axis), colouring()];
  const [across, up] = view.axes.map((name, part) => (part && ys.length < 2 ? null : AXES[name]));
  paint("map", 330, (whole) => {
    const [width, height] = [(whole - 50) / xs.length, 285 / ys.length];
    const corner = (x, y) => ({ x: 46 + xs.indexOf(x) * width, y: 290 - (ys.indexOf(y) + 1) * height });
    const tiles = view.cells.map((cell) => {
      cell.box = { ...corner(...view.axes.map((name) => cell[name])), width, height };
      return svg("rect", {
        ...cell.box, class: "cell", fill: colour(cell), "shape-rendering": "crispEdges", onclick: () => pick(cell),
        onpointermove: (event) => hover(cell, event), onpointerleave: () => (byId("tip").hidden = true),
      });
    });
    const dot = ({ box }) => svg("circle", { cx: box.x + width / 2, cy: box.y + height / 2, r: 1.5, class: "unsteered" });
    const ticks = (values, room) => values.filter((value, i) => value != null && i % Math.ceil(values.length / room) === 0);
    const tick = (value) => (typeof value === "string" ? value.slice(-5) : short(value));
    const cursor = { fill: "none", "pointer-events": "none" };
    return [
      ...tiles,
      ...view.cells.filter(isUnsteered).map(dot),
      ...ticks(xs, whole / 70).map((x) => label(Math.min(corner(x).x + width / 2, whole - 16), 305, tick(x), "middle")),
      ...ticks(up ? ys : [], 8).map((y) => label(42, corner(0, y).y + height / 2 + 4, tick(y), "end")),
      label(whole / 2 + 10, 324, `${across[0]} across: ${across[1]}${up ? `. ${up[0]} up: ${up[1]}` : ""}`, "middle"),
      svg("rect", { ...cursor, id: "kept", stroke: "#c2185b", "stroke-width": 3, "stroke-dasharray": "4 2" }),
      svg("rect", { ...cursor, class: "cursor", stroke: "#fff", "stroke-width": 5 }),
      svg("rect", { ...cursor, class: "cursor", stroke: "#000", "stroke-width": 2.5 }),
    ];
  });
  const entry = ([shade, text, meaning]) =>
    html("span", meaning ? { class: "meant" } : {}, html("i", { style: `background:${shade}` }), meaning ? html("b", {}, `${text}. `) : text, meaning ?? "");
  byId("legend").replaceChildren(...entries.map(entry));
  byId("colour-note").textContent = MEANINGS[view.colour] ?? note;
}

function hover(cell, event) {
  if (event.pointerType === "touch") return;
  const tip = byId("tip");
  tip.replaceChildren(html("b", {}, title(cell)), `${view.sweep.prompt}${textOf(cell).text.slice(0, 400)}…`);
  tip.hidden = false;
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.clientY + 14, innerHeight - tip.offsetHeight))}px`;
}

const ending = (text) => (text.ended ? [html("i", { class: "end" }, " (the model ends here)")] : []);

function shaded(text, pushes) {
  const spans = text.tokens.map((token, step) => {
    const push = pushes[step] / 100;
    const style = `background:${tint(push, (0.45 * Math.min(Math.abs(push), 1)).toFixed(2))}`;
    return html("span", { style, title: `U = ${text.u[step]}, push = ${push.toFixed(2)}` }, token);
  });
  return [html("b", {}, view.sweep.prompt), ...spans, ...ending(text)];
}

function drawCell() {
  const { cell } = view;
  const text = textOf(cell);
  for (const cursor of document.querySelectorAll(".cursor")) fill(cursor, cell.box, []);
  byId("heading").textContent = title(cell);
  byId("metrics").textContent = [kindOf(cell).meaning, metrics(cell)].filter(Boolean).join(" ");
  byId("tokens").replaceChildren(...shaded(text, cell.push));
  fill(byId("kept"), view.cells.includes(view.other) ? view.other.box : { width: 0, height: 0 }, []);
  stop();
  byId("step").max = text.tokens.length;
  drawRun(text.tokens.length);
  const leaf = leaves.findIndex((one) => one.cells.includes(cell));
  const path = leaves.branches.filter((branch) => branch.first <= leaf && leaf < branch.last);
  byId("chosen-branch").setAttribute("points", path.flatMap((branch) => branch.points).join(" "));
}

// The chosen run, as far as its first `count` tokens.
function drawRun(count) {
  const { cell } = view, text = textOf(cell);
  const isLenia = view.sweep.rule === "lenia" && cell.mu !== null;
  const perplexity = (tenths) => (tenths < 40 ? short(10 ** (tenths / 10)) : `1e${Math.round(tenths / 10)}`);
  byId("tokens").querySelectorAll("span").forEach((span, step) => span.classList.toggle("later", step >= count));
  byId("step").value = count;
  byId("now").textContent = `token ${count}: U ${short(text.u[count - 1])}, perplexity ${perplexity(cell.log_ppl[count - 1])}`;
  drawGrowth(cell, text.u, isLenia, count);
  drawTrace("potential", text.u, count, short, isLenia ? [cell.mu - halfWidth(cell), cell.mu + halfWidth(cell)] : null);
  drawTrace("perplexity", cell.log_ppl, count, perplexity);
  drawOrbit(text.orbit, count);
}

function play() {
  const step = byId("step"), isOver = () => step.value === step.max;
  if (isOver()) drawRun(1);
  player = setInterval(() => (isOver() ? stop() : drawRun(step.valueAsNumber + 1)), 150);
  byId("play").textContent = "Pause";
}

function stop() {
  player = clearInterval(player);
  byId("play").textContent = "Play";
}

function drawComparison() {
  const own = textOf(view.cell);
  const theirs = view.other ? sweeps[view.pinned[0]].texts[view.other.text] : view.sweep.unsteered[view.cell.seed];
  byId("pin").setAttribute("aria-pressed", Boolean(view.other));
  byId("unpin").setAttribute("aria-pressed", !view.other);
  if (!theirs) {
    byId("parting").textContent = "This page has no unsteered text. Keep a cell, and choose another.";
    return byId("compare").replaceChildren();
  }
  const shared = sharedLength(own.tokens, theirs.tokens);
  const same = shared === own.tokens.length && shared === theirs.tokens.length;
  byId("parting").textContent = same ? "They are the same text." : `They share ${counted(shared, "token")}, in grey, and part at the blue mark.`;
  const column = (heading, text) =>
    html("div", {}, html("b", {}, heading), html("p", { class: "text" },
      html("span", { class: "shared" }, text.tokens.slice(0, shared).join("")),
      html("span", { class: same ? "" : "parted" }, text.tokens.slice(shared).join("")), ...ending(text)));
  const name = view.other ? title(view.other, sweeps[view.pinned[0]]) + (view.pinned[0] === view.number ? "" : `, in ${sweeps[view.pinned[0]].title}`) : "No steering";
  byId("compare").replaceChildren(column(title(view.cell), own), column(name, theirs));
}

function drawTree() {
  leaves = [...grouped(view.cells, (cell) => cell.text).values()].map((cells) => ({ cells, ids: textOf(cells[0]).ids }));
  leaves.sort((a, b) => (a.ids[sharedLength(a.ids, b.ids)] ?? -1) - (b.ids[sharedLength(a.ids, b.ids)] ?? -1));
  leaves.branches = branches(leaves);
  const [colour, longest] = [colouring()[0], Math.max(...leaves.map((leaf) => leaf.ids.length))];
  paint("tree", 380, (width) => {
    const [x, y] = [scale(0, longest, 12, width - 4), scale(-0.5, leaves.length - 0.5, 4, 358)];
    const lines = leaves.branches.map((branch) => {
      const { parent, start, end, row, first, last, cells } = branch;
      branch.points = [[x(start) - 8 * !parent, y((parent ?? branch).row)], [x(start), y(row)], [x(end), y(row)]];
      const [cell] = leaves[first].cells;
      const node = line(branch.points, last - first > 1 ? "#777" : colour(cell), Math.max(0.9, 6 * Math.sqrt(cells / view.cells.length)));
      return fill(node, { class: "branch", onclick: () => pick(cell) }, []);
    });
    const chosen = fill(line([], "#000", 2.5), { id: "chosen-branch", "pointer-events": "none" }, []);
    return [...lines, chosen, label(4, 376, "token 1"), label(width - 4, 376, longest, "end"),
      label(width / 2, 376, `${counted(view.cells.length, "cell")}, ${counted(leaves.length, "text")}`, "middle")];
  });
}

// For each kind, its commonest texts that begin differently.
function drawSpecimens() {
  const name = (cell) => (cell.label === null ? `Mentions: ${MENTIONS[amountOf(cell)][1]}` : kindOf(cell).title);
  const excerpt = (cell) => textOf(cell).text.slice(0, 220);
  const shown = [];
  const cards = [...grouped(view.cells, name)].flatMap(([heading, members]) => {
    const texts = [...grouped(members, (cell) => cell.text).values()].sort((a, b) => b.length - a.length);
    const fresh = ([cell]) => shown.every((one) => one.slice(0, 90) !== excerpt(cell).slice(0, 90));
    const picks = [];
    for (const same of texts) if (picks.length < 2 && fresh(same)) picks.push(same), shown.push(excerpt(same[0]));
    return picks.map((same) => {
      const onclick = () => {
        pick(same[0]);
        byId("tokens").focus({ preventScroll: true });
      };
      const attributes = { class: "specimen", type: "button", style: `border-color:${kindOf(same[0]).colour}`, onclick };
      const about = [html("b", {}, `${heading}, ${counted(same.length, "cell")}`), html("i", {}, kindOf(same[0]).meaning)];
      return html("button", attributes, ...about, `…${excerpt(same[0])}…`);
    });
  });
  byId("specimens").replaceChildren(...cards);
}

function drawDefaults() {
  byId("default").hidden = !view.sweep.defaults.length;
  const runs = view.sweep.defaults.map((run) => html("p", { class: "text" }, ...shaded(run, run.push)));
  byId("defaults").replaceChildren(...runs);
}

function onArrows(id, target) {
  byId(id).onkeydown = (event) => {
    if (event.key === "Enter") return reveal();
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(target(move) ?? view.cell, true);
    reveal(true);
  };
}
onArrows("map", (move) => {
  const part = move[0] ? 0 : 1, [along, fixed] = [view.axes[part], view.axes[1 - part]];
  const row = view.cells.filter((cell) => cell[fixed] === view.cell[fixed]).sort((a, b) => a[along] - b[along]);
  return row[row.indexOf(view.cell) + move[part]];
});
onArrows("tree", (move) => leaves[leaves.findIndex((leaf) => leaf.cells.includes(view.cell)) - move[1]]?.cells[0]);
byId("pin").onclick = () => go({ with: `${view.number}_${view.sweep.cells.indexOf(view.cell)}` });
byId("unpin").onclick = () => go({ with: undefined });
history.scrollRestoration = "manual";
addEventListener("popstate", show);
addEventListener("resize", () => {
  const [wasPlaying, count] = [player, byId("step").valueAsNumber];
  show();
  drawRun(count);
  if (wasPlaying) play();
});
byId("play").onclick = () => (player ? stop() : play());
byId("step").oninput = () => (stop(), drawRun(byId("step").valueAsNumber));
show();
if (new URLSearchParams(location.hash.slice(1)).has("cell")) reveal();
