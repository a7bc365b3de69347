"use strict";
// Narrows the offered moves down to one, by taps on shapes and on words. It knows no game.

const [FEW, MANY] = [5, 14];

class Picker {
  /** `shapesOf(offer, word)` gives the shapes that stand for a word of a move. */
  constructor(offers, shapesOf) {
    this.shapesOf = shapesOf;
    this.steps = [offers.map(([seat, text, verb, phrases, placement]) => ({
      seat, text, verb, placement, phrases: phrases.map(([name, words, refs]) => ({ name, words, refs })),
    }))];
    this.turned = 0;
  }

  get left() {
    return this.steps.at(-1);
  }

  narrow(offers) {
    this.steps.push(offers);
    this.turned = 0;
  }

  back() {
    this.steps.pop();
    this.turned = 0;
  }

  /** Narrow by a shape, going back to the last step at which it was lit. Says whether it ever was. */
  tap(shape) {
    const step = this.steps.findLastIndex((offers) => this.targets(offers).has(shape));
    if (step < 0) return false;
    this.steps.length = step + 1;
    this.narrow(this.targets().get(shape));
    return true;
  }

  /** The move to confirm: the only one left, or one way round of the only placement left. */
  chosen() {
    const { left } = this;
    const isPlaced = left.every((offer) => offer.placement !== null) && !this.targets().size;
    return left.length === 1 || (isPlaced && alike(left, kindOf)) ? left[this.turned % left.length] : null;
  }

  /** The shapes that every move left names, in the order of its words. */
  settled() {
    const [first] = this.left;
    if (!first) return [];
    return [...common(this.left)].flatMap((word) => this.shapesOf(first, word));
  }

  /** The shapes to light, each with the moves that a tap on it would leave. */
  targets(offers = this.left) {
    const targets = new Map();
    const given = common(offers);
    for (const kind of grouped(offers, kindOf).values()) {
      const open = openFields(kind);
      for (const offer of kind) {
        const shapes = (phrase) =>
          phrase.refs.filter((word) => !given.has(word)).flatMap((word) => this.shapesOf(offer, word));
        const named = offer.phrases.filter((phrase) => shapes(phrase).length);
        const next = named.find((phrase) => open.includes(phrase.name)) || named[0];
        for (const shape of new Set(next ? shapes(next) : [])) {
          if (!targets.has(shape)) targets.set(shape, []);
          targets.get(shape).push(offer);
        }
      }
    }
    return targets;
  }

  /** The next thing to settle in words: each option has its `label` and the `offers` that it leaves. */
  options(names) {
    const { left } = this;
    const by = (label) => shortened([...grouped(left, label)].map(([words, offers]) => ({ label: words, offers })));
    if (!alike(left, (offer) => offer.seat)) return by((offer) => names[offer.seat]);
    if (!alike(left, kindOf)) {
      const whole = (offer) => (offer.seat ? offer.text : wordsFor(offer, "outcome") || offer.verb);
      if (left.length <= FEW || !left[0].seat) return by(whole);
      return by((offer) => offer.verb).map(({ label, offers }) =>
        ({ label: offers.length > 1 ? `${label}\u2026` : offers[0].text, offers }));
    }
    const open = openFields(left);
    const isDrawn = (name) => left.some((offer) =>
      phraseOf(offer, name)?.refs.some((word) => this.shapesOf(offer, word).length));
    const isWord = (name) => left.every((offer) => phraseOf(offer, name)?.refs.length);
    const name = open.find(isDrawn) || open.find(isWord) || open[0];
    const isOptional = left.some((offer) => !wordsFor(offer, name));
    if (!name || (isOptional && left.length <= FEW)) return by((offer) => offer.text);
    return by((offer) => wordsFor(offer, name))
      .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }))
      .map(({ label, offers }) => ({ label: label || `no ${name.replaceAll("_", " ")}`, offers }));
  }

  /** The move so far, with a gap for each word that is still open. */
  sentence() {
    const { left } = this;
    if (!alike(left, kindOf)) return [...common(left)].join(" ");
    const open = openFields(left);
    const words = left[0].phrases.map((phrase) => (open.includes(phrase.name) ? "\u2026" : phrase.words));
    return [left[0].verb, ...words].filter(Boolean).join(" ").replace(/\u2026( \u2026)+/g, "\u2026");
  }

  /** A listed move, with `word` in the place of a lit shape that `isLike` the one tapped. */
  variant(word, isLike) {
    for (const offers of this.steps.toReversed()) {
      const lit = [...this.targets(offers)].map(([shape, [offer]]) => [shape, offer]);
      for (const [shape, offer] of [...lit, ...this.settled().map((each) => [each, this.left[0]])]) {
        const old = offer.phrases.flatMap((phrase) => phrase.refs).find((ref) => this.shapesOf(offer, ref).includes(shape));
        const words = offer.text.split(" ");
        if (isLike(shape) && words.includes(old)) {
          return { ...offer, text: words.with(words.lastIndexOf(old), word).join(" ") };
        }
      }
    }
    return null;
  }
}

const kindOf = (offer) => `${offer.seat} ${offer.verb}`;
const phraseOf = (offer, name) => offer.phrases.find((phrase) => phrase.name === name);
const wordsFor = (offer, name) => phraseOf(offer, name)?.words || "";
const alike = (offers, key) => offers.every((offer) => key(offer) === key(offers[0]));

function grouped(offers, key) {
  const groups = new Map();
  for (const offer of offers) {
    if (!groups.has(key(offer))) groups.set(key(offer), []);
    groups.get(key(offer)).push(offer);
  }
  return groups;
}

/** A long list of cards is offered by family first: `giant…`, and then `giant-3`. */
function shortened(options) {
  const families = grouped(options, ({ label }) => label.replace(/-\d+$/, "\u2026"));
  if (options.length <= MANY || families.size < 2 || families.size > options.length / 2) return options;
  return [...families].map(([label, members]) =>
    (members.length > 1 ? { label, offers: members.flatMap((each) => each.offers) } : members[0]));
}

function openFields(offers) {
  const names = new Set(offers.flatMap((offer) => offer.phrases.map((phrase) => phrase.name)));
  return [...names].filter((name) => !alike(offers, (offer) => wordsFor(offer, name)));
}

/** The words that all these moves have in the same field. */
function common(offers) {
  const has = (offer, name, word) => phraseOf(offer, name)?.refs.includes(word);
  const inAnyField = (offer, word) => offer.phrases.some((phrase) => phrase.refs.includes(word));
  const [first] = offers;
  return new Set((first?.phrases || []).flatMap(({ name, refs }) => refs.filter((word) =>
    offers.every((offer) => (offer.verb === first.verb ? has(offer, name, word) : inAnyField(offer, word))))));
}
