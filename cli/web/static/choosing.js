"use strict";
// The picker on the page: lit shapes, the words to tap, the preview, and the button that plays.

/** A second tap on a word, or on Play, must not fall on the Play that takes its place. */
const DOUBLE_TAP = 450;

class Choosing {
  /** `page` has the `state`, and can `play` and `explain`. */
  constructor(page) {
    this.page = page;
    this.playedAt = -Infinity;
    for (const holder of [byId("table"), byId("hand")]) {
      holder.onclick = (click) => this.tap(click.target, shapeAt(click));
      holder.onkeydown = (press) => {
        if (!["Enter", " "].includes(press.key) || !press.target.matches(".lit")) return;
        press.preventDefault();
        this.tap(press.target, press.target);
        byId("choices").querySelector("button:last-child")?.focus();
      };
    }
  }

  /** Call it when the board has been drawn. A move that is half made outlasts another seat's. */
  update() {
    const { decision, screen } = this.page.state;
    this.shapes = new Map();
    for (const shape of document.querySelectorAll("[data-ref]")) {
      for (const ref of shape.dataset.ref.split(" ")) this.shapes.set(ref, [...(this.shapes.get(ref) || []), shape]);
    }
    const asked = JSON.stringify([decision, screen.offers]);
    const isNew = asked !== this.asked;
    if (isNew) this.picker = new Picker(screen.offers, (offer, word) => this.shapesOf(offer, word));
    this.asked = asked;
    this.show(isNew);
  }

  shapesOf(offer, word) {
    const fitting = (ref) => (this.shapes.get(ref) || []).filter((shape) =>
      offer.seat && [undefined, offer.seat].includes(shape.dataset.owner));
    const forVerb = fitting(`${offer.verb}:${word}`);
    return forVerb.length ? forVerb : fitting(word);
  }

  tap(target, shape) {
    const { picker } = this;
    this.page.explain(tipOf(target) || (shape && tipOf(shape)));
    if (!shape || this.page.isBusy) return;
    if (picker.settled().includes(shape)) {
      picker.turned += 1;
    } else if (!picker.tap(shape)) {
      this.whyNot(shape);
    }
    this.show(true);
  }

  whyNot(shape) {
    const isLike = (lit) => lit.ownerSVGElement === shape.ownerSVGElement;
    const [word] = shape.dataset.ref.split(" ");
    const tried = this.picker.variant(word.split(":").at(-1), isLike);
    if (tried) this.page.check(this.page.spelt(tried), tipOf(shape));
  }

  show(mayScroll) {
    const { picker } = this;
    for (const old of document.querySelectorAll(".of-choice, .of-chosen, .preview")) old.remove();
    for (const old of document.querySelectorAll(".lit")) {
      for (const name of ["tabindex", "role", "aria-label"]) old.removeAttribute(name);
      old.classList.remove("lit");
    }
    const chosen = picker.left.length ? picker.chosen() : null;
    const lit = chosen ? [] : [...picker.targets().keys()];
    const settled = picker.settled();
    for (const shape of lit) {
      shape.classList.add("lit");
      shape.setAttribute("tabindex", 0);
      shape.setAttribute("role", "button");
      shape.setAttribute("aria-label", tipOf(shape) || shape.dataset.ref);
      outline(shape, "of-choice");
    }
    const preview = this.page.state.screen.placements[chosen?.placement];
    if (preview && settled.length) {
      const ghost = draw(settled.at(-1), "g", { class: "preview" });
      ghost.innerHTML = preview;
      settled.at(-1).append(ghost);
      outline(ghost.firstElementChild, "of-chosen");
    }
    for (const shape of settled) outline(shape, "of-chosen");
    this.showWords(chosen, lit);
    const isForced = chosen && picker.steps.length === 1;
    if (mayScroll) bringIntoSight(preview || isForced ? settled.slice(-1) : lit);
  }

  showWords(chosen, lit) {
    const { picker, page } = this;
    const after = (action) => (click) => {
      action();
      this.show(true);
      const play = byId("choices").querySelector(".play");
      if (play && isUnder(play, click)) this.hold(play, DOUBLE_TAP);
    };
    const back = picker.steps.length > 1 && button("\u2039 Back", after(() => {
      picker.back();
      page.explain("");
    }), "back");
    byId("sentence").replaceChildren(...this.whose(), picker.steps.length > 1 && !chosen ? picker.sentence() : "");
    byId("choices").className = chosen ? "confirming" : "";
    if (chosen) {
      const turn = picker.left.length > 1 && button("Turn \u21bb", after(() => (picker.turned += 1)), "turn");
      const words = chosen.seat ? chosen.text : `${chosen.verb} ${wordsFor(chosen, "outcome")}`;
      const play = button(words, () => this.confirm(chosen), "primary play");
      const tooSoon = picker.steps.length === 1 ? this.playedAt + DOUBLE_TAP - performance.now() : 0;
      play.disabled = page.isBusy;
      if (tooSoon > 0) this.hold(play, tooSoon);
      byId("choices").replaceChildren(...[back, turn, play].filter(Boolean));
      return;
    }
    const targets = picker.targets();
    const inHand = new Set(lit.filter((shape) => shape.closest("#hand")).flatMap((shape) => targets.get(shape)));
    const onBoard = new Set([...targets.values()].flat());
    // What is lit in the hand is near enough without a word for it.
    const options = picker.left.every((offer) => inHand.has(offer)) ? [] : picker.options(page.state.screen.names);
    const chips = options.map(({ label, offers }) => button(label, after(() => {
      picker.narrow(offers);
      page.explainWords(common(offers));
    }), "chip"));
    byId("choices").classList.toggle("aside", chips.length > 8 && picker.left.every((offer) => onBoard.has(offer)));
    byId("choices").replaceChildren(...[back, ...chips].filter(Boolean));
  }

  hold(play, milliseconds) {
    play.disabled = true;
    setTimeout(() => (play.disabled = this.page.isBusy), milliseconds);
  }

  /** Where the recorder has several seats to enter, the one that these taps are for. */
  whose() {
    const { screen } = this.page.state;
    const { steps, left } = this.picker;
    const seatOf = (offer) => offer.seat;
    if (alike(steps[0], seatOf) || !alike(left, seatOf)) return [];
    const task = withNames(screen, screen.tasks[left[0].seat]);
    return [make("span", { className: "whose" }, seatName(screen, left[0].seat), ` ${task}`)];
  }

  confirm(offer) {
    this.playedAt = performance.now();
    this.page.play(this.page.spelt(offer));
  }
}

function isUnder(node, { clientX: x, clientY: y }) {
  const box = node.getBoundingClientRect();
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** Pieces lie on tiles and territories, and a tap on one is a tap on what it lies on. */
function shapeAt(click) {
  const under = document.elementsFromPoint(click.clientX, click.clientY);
  const named = [click.target, ...under].map((each) => each.closest("[data-ref]"))
    .filter((each) => each?.ownerSVGElement === click.target.closest("svg"));
  return named.find((each) => each.matches(".lit")) || named[0];
}

/** Scroll to the shapes of one panel, unless there is enough to tap in sight already. */
function bringIntoSight(shapes) {
  if (!shapes.length || shapes.some((shape) => shape.closest("#hand"))) return;
  const scroller = byId("scroller");
  const frame = scroller.getBoundingClientRect();
  const isSeen = (shape) => {
    const box = shape.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const room = Math.min(box.height / 2, 64);
    return x > frame.left + 30 && x < frame.right - 30 && y - room > frame.top && y + room < frame.bottom;
  };
  const first = shapes.find(isSeen) || shapes[0];
  if (!isSeen(first)) first.scrollIntoView({ block: "center", inline: "center" });
  const boxes = shapes.filter((shape) => shape.ownerSVGElement === first.ownerSVGElement)
    .map((shape) => shape.getBoundingClientRect());
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  if (bottom - top < frame.height && (top < frame.top || bottom > frame.bottom)) {
    scroller.scrollTop += (top + bottom - frame.top - frame.bottom) / 2;
  }
}
