"use strict";
// What the replay and the served pages share. People's words only ever become text nodes.

const WIDE_PANEL = 500;
const [LEAST_SCALE, MOST_SCALE] = [0.8, 1.3];

const byId = (id) => document.getElementById(id);

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

function draw(picture, tag, attributes, ...children) {
  const node = document.createElementNS(picture.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function coloured(node, colour) {
  node.style.setProperty("--seat", colour || null);
  return node;
}

/** A player's name in that seat's colour. `people` has `names` and `colours` by seat. */
function seatName(people, seat) {
  return coloured(make("span", { className: "seat" }, people.names[seat]), people.colours[seat]);
}

/** The engine's words, with `Anna` for `p1` and for `p1 (Anna)`. */
function withNames(people, words) {
  const labels = Object.entries(people.names).map(([seat, name]) => `${seat} (${name})`.replace(/\W/g, "\\$&"));
  const seats = new RegExp([...labels, /(?<![\w.-])p\d+(?![\w-]|\.\w| \()/.source].join("|"), "g");
  return words.replace(seats, (found) => people.names[found.split(" ")[0]] ?? found);
}

/** Each seat's total, the best first, which opens on its items. */
function scoreSheets(people, sheets, remark = () => "") {
  const total = (seat) => sheets[seat]?.reduce((sum, item) => sum + item.points, 0);
  return Object.keys(sheets).sort((a, b) => total(b) - total(a)).map((seat) => {
    if (!sheets[seat]) return make("p", {}, seatName(people, seat), ": secret until the end");
    const rows = sheets[seat].map((item) =>
      make("tr", {}, make("td", {}, item.label), make("td", {}, item.points)));
    const summary = make("summary", {}, seatName(people, seat),
      make("span", { className: "faint" }, remark(seat)), make("strong", {}, total(seat)));
    return make("details", { className: "sheet" }, summary, make("table", {}, ...rows));
  });
}

function verdict(people, winners) {
  const names = new Intl.ListFormat("en-GB").format(winners.map((seat) => people.names[seat]));
  return winners.length ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "Nobody wins";
}

/** A heading and its items, as the engine words what is assumed. */
function warning([heading, ...items]) {
  const list = make("ul", {}, ...items.map((item) => make("li", {}, item.trim())));
  return heading ? [make("p", { className: "remark" }, heading), list] : [];
}

/** Trace a group along its first shape, or else draw a box round it. */
function outline(group, kind) {
  const first = group.querySelector(":scope > :not(title)");
  let traced;
  if (first?.matches("rect, circle, polygon") || (first?.matches("path") && group.dataset.ref)) {
    traced = first.cloneNode();
  } else {
    const box = group.getBBox();
    const size = { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 };
    traced = draw(group, "rect", { ...size, rx: 6 });
  }
  traced.setAttribute("class", `outline ${kind}`);
  // A territory's edge lies under its neighbours and its borders.
  if (traced.matches("path")) traced.setAttribute("transform", group.getAttribute("transform"));
  (traced.matches("path") ? group.ownerSVGElement : group).append(traced);
}

/** What the tapped shape says of itself. */
function tipOf(shape) {
  return shape.closest("svg g:has(> title)")?.querySelector(":scope > title").textContent || "";
}

/** Draws panels into an element. Each keeps its figure, and so the place it is scrolled to. */
class Board {
  constructor(holder, colours) {
    this.holder = holder;
    this.colours = colours;
    this.shown = [];
    holder.replaceChildren();
    new ResizeObserver(() => this.shown.forEach((each) => each.offerFitting())).observe(holder);
  }

  /** The shapes that `earlier` panels lack are marked as changed. */
  show(panels, earlier = panels) {
    const spare = [...this.shown];
    const take = (panel) => {
      const place = spare.findIndex((each) => isAkin(each.panel, panel));
      return place < 0 ? null : spare.splice(place, 1)[0];
    };
    this.shown = panels.map(take).map((kept) => kept || spare.shift() || new Figure());
    for (const unused of spare) unused.node.remove();
    panels.forEach((panel, place) => {
      const figure = this.shown[place];
      const inTheWay = this.holder.children[place];
      if (inTheWay !== figure.node) this.holder.insertBefore(figure.node, inTheWay);
      const old = earlier.find((each) => isAkin(each, panel)) || earlier[place] || panel;
      figure.show(panel, old, this.colours[panel.seat]);
    });
  }
}

function isAkin(one, other) {
  return one.seat ? one.seat === other.seat : one.title === other.title;
}

/** The shapes that are new, less those that have only slid along together, to make room. */
function changedShapes(before, after) {
  const taken = (shapes, others) => shapes.filter((shape) => !others.has(shape)).map((shape) => {
    const [, x, y, body = shape] = /^<g transform="translate\((\S+) (\S+)\)"(.*)/s.exec(shape) || [];
    return { shape, x, y, body };
  });
  const gone = new Map(taken(before, new Set(after)).map((each) => [each.body, each]));
  const fresh = taken(after, new Set(before));
  const ways = fresh.map(({ x, y, body }) => gone.has(body) && `${Math.round(x - gone.get(body).x)} ${Math.round(y - gone.get(body).y)}`);
  const hasSlid = (place) => ways[place] && ways.filter((way) => way === ways[place]).length > 2;
  return new Set(fresh.filter((_, place) => !hasSlid(place)).map((each) => each.shape));
}

class Figure {
  constructor() {
    this.title = make("span", {});
    this.fit = make("button", { className: "quiet", hidden: true, onclick: () => this.toggle() }, "Show all");
    this.window = make("div", { innerHTML: '<svg role="group"></svg>' });
    this.picture = this.window.firstChild;
    this.node = make("figure", {}, make("figcaption", {}, this.title, this.fit), this.window);
  }

  show(panel, old, colour) {
    const before = this.panel;
    if (panel === before && old === panel && !this.isMarked) return;
    const middle = before && isAkin(before, panel) ? this.middle() : panel.left + panel.width / 2;
    this.panel = panel;
    this.title.textContent = panel.title;
    coloured(this.node, colour).classList.toggle("owned", Boolean(colour));
    this.node.classList.toggle("wide", panel.width > WIDE_PANEL);
    this.picture.setAttribute("aria-label", panel.title);
    this.picture.setAttribute("viewBox", `${panel.left} ${panel.top} ${panel.width} ${panel.height}`);
    this.picture.style.minWidth = `${panel.width * LEAST_SCALE}px`;
    this.picture.style.maxWidth = `${panel.width * (panel.width > WIDE_PANEL ? 1.1 : MOST_SCALE)}px`;
    // Shapes are markup that the game's own helpers have escaped.
    const fresh = changedShapes(old.shapes, panel.shapes);
    // When nearly everything has moved, marking it all would say nothing.
    this.isMarked = fresh.size > 0 && (fresh.size <= 8 || fresh.size <= 0.5 * panel.shapes.length);
    const marked = (shape) => shape.replace(/^<(g|text)\b/, '<$1 class="changed"');
    this.picture.innerHTML = panel.shapes
      .map((shape) => (this.isMarked && fresh.has(shape) ? marked(shape) : shape)).join("");
    // An empty spot that is drawn for a tile is no news, and outlined it would look playable.
    const news = this.picture.querySelectorAll("g.changed:not(:has(> [stroke-dasharray]:first-child))");
    for (const group of news) outline(group, "of-change");
    this.centreOn(middle);
    this.offerFitting();
  }

  scale() {
    return this.picture.getBoundingClientRect().width / this.panel.width || 1;
  }

  middle() {
    return this.panel.left + (this.window.scrollLeft + this.window.clientWidth / 2) / this.scale();
  }

  centreOn(x) {
    if (this.window.scrollWidth <= this.window.clientWidth) return;
    const wanted = (x - this.panel.left) * this.scale() - this.window.clientWidth / 2;
    if (Math.abs(wanted - this.window.scrollLeft) > 1) this.window.scrollLeft = wanted;
  }

  offerFitting() {
    this.fit.hidden = this.panel.width * LEAST_SCALE <= this.window.clientWidth + 8;
  }

  toggle() {
    const middle = this.middle();
    this.fit.textContent = this.node.classList.toggle("fitted") ? "Zoom in" : "Show all";
    this.centreOn(middle);
  }
}
