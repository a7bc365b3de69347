"use strict";
// A seat's, a watcher's or the recorder's page. It shows what the server sends, and holds no rule.

const RETRY = 1500;
const CHECK_IN = 30_000;

class TablePage {
  constructor() {
    this.choosing = new Choosing(this);
    this.messages = 0;
    this.isBusy = false;
    this.isBack = true;
    this.pieces = {};
    byId("menu").onclick = () => this.state && openMenu(this);
    byId("latest").onclick = () => openLog(this);
    byId("take-back").onclick = () => this.takeBack();
    byId("toast").onclick = (click) => click.target.closest("button") || this.explain("");
    document.onvisibilitychange = () => this.follow();
    addEventListener("online", () => this.follow());
    // A connection can die without a word, as when a phone changes its network.
    setInterval(() => document.hidden || this.checkIn(), CHECK_IN);
    this.follow();
    request("pieces").then((pieces) => (this.pieces = pieces), () => {});
  }

  /** A browser has six connections for a server, so a page that is out of sight gives its own up. */
  follow() {
    this.stream?.close();
    this.isBack ||= document.hidden;
    if (document.hidden && this.state) return;
    let panels = [];
    const stream = (this.stream = new EventSource(`${location.pathname}/events`));
    stream.onmessage = (message) => {
      const state = JSON.parse(message.data);
      state.screen.panels = panels = state.screen.panels.map((panel, place) => panel || panels[place]);
      this.messages += 1;
      this.showTrouble("");
      this.show(state);
    };
    stream.onerror = async () => {
      this.showOffline();
      if (stream.readyState !== EventSource.CLOSED) return;
      await pause(RETRY);
      if (this.stream === stream && (await this.checkIn())) this.follow();
    };
  }

  /** Follow afresh if something was missed. Says whether the link is still good. */
  async checkIn() {
    try {
      const { receipt } = await request("state");
      if (receipt !== this.state?.receipt || byId("dock").hidden) this.follow();
    } catch (error) {
      if (error instanceof Refused) this.showTrouble(error.message);
      else this.showOffline();
      if (error.status === 404) byId("dock").hidden = true;
      return error.status !== 404;
    }
    return true;
  }

  async post(path, body) {
    const before = this.messages;
    const state = await request(path, body);
    // The stream may have overtaken this answer.
    if (this.messages === before) this.show(state);
  }

  act(path, body) {
    return this.post(path, body).catch((error) => this.explain(complaintOf(error), "alert"));
  }

  /** Send a move until it is answered. Its token makes a repeat harmless. */
  async play(move, extras = {}) {
    if (this.isBusy) return;
    const body = { move, decision: this.state.decision, ...extras };
    this.setBusy(true);
    this.explain("");
    byId("meanwhile").hidden = true;
    for (;;) {
      try {
        await this.post("move", body);
        break;
      } catch (error) {
        if (error instanceof Refused && ![408, 429].includes(error.status)) {
          this.showRefusal(move, error, body.decision);
          this.checkIn();
          break;
        }
        this.showOffline();
        await pause(RETRY);
      }
    }
    this.showTrouble("");
    this.setBusy(false);
  }

  /** The button may then stand for the move before, which a second tap must not take too. */
  async takeBack() {
    byId("take-back").disabled = true;
    await Promise.all([this.act("take-back", { event: this.state.screen.last_move }), pause(DOUBLE_TAP)]);
    byId("take-back").disabled = false;
  }

  check(move, tip) {
    const { decision } = this.state;
    request("check", { move }).catch((error) => {
      if (error.answer?.refusals && decision === this.state.decision) this.showRefusal(move, error, decision, tip);
    });
  }

  /** The recorder says whose move it is. */
  spelt(offer) {
    return this.state.screen.role === "record" && offer.seat ? `${offer.seat}: ${offer.text}` : offer.text;
  }

  setBusy(isBusy) {
    this.isBusy = isBusy;
    byId("dock").ariaBusy = isBusy;
    this.choosing.show(false);
  }

  explain(told, kind = "") {
    const words = told && withNames(this.state.screen, told);
    const [, name, rest] = /^([^\s:]+): (.*)/s.exec(words || "") || [];
    byId("toast").className = kind;
    byId("toast").replaceChildren(...(name ? [make("strong", {}, name), ` ${rest}`] : words ? [words] : []));
  }

  explainWords(words) {
    const word = [...words].findLast((each) => Object.hasOwn(this.pieces, each));
    this.explain(word && `${word}: ${this.pieces[word]}`);
  }

  showRefusal(move, error, decision, tip) {
    const { refusals, citations, assumptions } = error.answer;
    if (!refusals) return this.explain(error.message, "alert");
    const mayStand = this.state.screen.role === "record" && refusals.every((each) => each.waivable);
    this.explain("", "alert");
    byId("toast").append(make("div", {},
      tip && make("p", {}, tip),
      ...refusals.flatMap((each, place) => [
        make("p", {}, make("strong", {}, `Not \u201c${error.answer.move}\u201d. `), `${withNames(this.state.screen, each.message)}.`),
        make("p", { className: "faint" }, `${each.rule}: ${each.text}. (${citations[place]})`),
      ]),
      ...assumptions.map((each) => make("p", { className: "faint" }, `${each.words}. ${each.question}`)),
      mayStand && button("It stood at the table\u2026", () => openFoul(this, move, refusals, decision))));
  }

  showTrouble(words) {
    byId("trouble").textContent = words;
  }

  showOffline() {
    this.showTrouble(this.isBusy ? "No connection. Keep this page open, and your move will be sent." : "Reconnecting\u2026");
  }

  pickEvent(told) {
    if (this.state.screen.role !== "watch") openCall(this, told.event);
  }

  show(state) {
    const earlier = this.state;
    const { screen } = (this.state = state);
    this.memory ||= new Memory(screen);
    if (this.isBack) this.showMeanwhile();
    this.isBack = false;
    this.memory.keepReceipt(state.event, state.receipt);
    // What was said of a card or a territory may no longer be so.
    if (earlier?.decision !== state.decision && !byId("toast").className) this.explain("");
    if (earlier?.receipt !== state.receipt) this.showBoard(earlier);
    this.showHeading();
    this.showNotices();
    this.showDock();
    byId("log").replaceChildren(...eventRows(screen, state.log, (told) => this.pickEvent(told)).reverse());
    this.choosing.update();
  }

  showBoard(earlier) {
    const { screen, over } = this.state;
    this.board ||= new Board(byId("table"), screen.colours);
    this.hand ||= new Board(byId("hand"), {});
    this.board.show(screen.panels, earlier?.screen.panels);
    this.hand.show(screen.hand ? [screen.hand] : []);
    const jump = (figure) => () => figure.node.scrollIntoView({ block: "start", behavior: "smooth" });
    const tabs = this.board.shown.map((figure) => {
      const { seat, title } = figure.panel;
      return seat ? null : button(title.split(/[:,]/)[0], jump(figure));
    });
    const seats = Object.keys(screen.names).map((seat) => {
      const figure = this.board.shown.find((each) => each.panel.seat === seat);
      const score = this.state.scores[seat];
      const tab = button(screen.names[seat], figure && jump(figure), seat in screen.tasks ? "player acting" : "player");
      if (score !== null) tab.append(make("b", {}, score));
      return coloured(tab, screen.colours[seat]);
    });
    byId("tabs").replaceChildren(...seats, ...tabs.filter(Boolean));
    this.showResult();
    if (over && !earlier?.over) byId("scroller").scrollTop = 0;
  }

  showHeading() {
    const { screen, turn, over } = this.state;
    const who = { watch: "watching", record: "recording" }[screen.role] || screen.names[screen.role];
    byId("title").textContent = screen.title.split(":")[0];
    byId("clock").textContent = `${who} \u00b7 ${over ? "game over" : `${screen.round}, turn ${turn}`}`;
    document.title = `${screen.role in screen.tasks ? "Your move \u00b7 " : ""}${screen.title} \u00b7 ${who}`;
  }

  showDock() {
    const { screen, log, over } = this.state;
    const others = Object.keys(screen.tasks);
    const isOwn = screen.role in screen.tasks;
    const names = new Intl.ListFormat("en-GB").format(others.map((seat) => screen.names[seat]));
    const task = isOwn ? screen.tasks[screen.role] : others.length === 1 && screen.tasks[others[0]];
    let heading = isOwn ? "Your move" : `${screen.role === "record" ? "" : "Waiting for "}${names}`;
    if (over) heading = verdict(screen, this.state.winners);
    byId("prompt").replaceChildren(...(heading && (others.length || over)
      ? [make("strong", {}, heading), task ? ` ${withNames(screen, task)}` : ""] : [withNames(screen, screen.status[0])]));
    coloured(byId("dock"), screen.colours[isOwn ? screen.role : others[0]]);
    byId("dock").hidden = false;
    byId("dock").dataset.decision = this.state.decision;
    byId("dock").classList.toggle("due", screen.offers.length > 0);
    const latest = log.findLast((told) => told.kind !== "chance" || screen.role === "record") || log.at(-1);
    const effect = log.slice(log.indexOf(latest)).flatMap((told) => told.effects).at(-1);
    byId("latest").replaceChildren(eventWords(screen, latest), effect ? ` \u00b7 ${withNames(screen, effect.text)}` : "");
    byId("take-back").hidden = !screen.may_take_back;
    byId("other").hidden = screen.role !== "record";
    byId("other").onclick = () => openComposer(this);
  }

  showMeanwhile() {
    const { screen, log, event } = this.state;
    const seen = this.memory.lastEvent ?? log.findLast((told) => told.actor === screen.role)?.event ?? event;
    // After an undo, the game may stand before what was last seen.
    const missed = log.filter((told) => told.event > seen || (told.event === event && event < seen));
    if (!missed.length) return;
    const close = button("Got it", () => (byId("meanwhile").hidden = true), "quiet");
    byId("meanwhile").hidden = false;
    byId("meanwhile").replaceChildren(
      make("div", { className: "heading" }, make("h2", {}, "While you were away"), close),
      make("div", { className: "events" }, missed[0].event > seen + 1 && pageLink("replay", "Earlier events are in the replay", ""),
        ...eventRows(screen, missed, (told) => this.pickEvent(told))));
  }

  showResult() {
    const { screen, over, winners, assumed } = this.state;
    byId("result").hidden = !over;
    if (!over) return;
    const doubt = (seat) => (assumed.includes(`scores.${seat}`) ? "rests on a guess" : "");
    const file = Object.assign(pageLink("file", "Download the game", "button primary"), { target: "", download: "" });
    byId("result").replaceChildren(make("h2", {}, verdict(screen, winners)),
      make("p", { className: "faint" }, withNames(screen, screen.status.join(" "))), ...scoreSheets(screen, screen.sheets, doubt),
      make("div", { className: "row" }, file, button("Check the host", () => openReceipts(this)), pageLink("replay", "Replay")));
  }

  showNotices() {
    const { screen, flags } = this.state;
    const card = (className, ...children) => make("div", { className: `card ${className}` }, ...children);
    const calls = screen.calls.filter((call) => call.answer !== "" && !this.memory.hasRead(call)).map((call) => {
      if (call.answer === null) return make("p", {}, `The arbiter has been called about event ${call.event}.`);
      const dismiss = () => {
        this.memory.markRead(call);
        this.showNotices();
      };
      return make("p", { className: "heading" }, make("span", {}, make("strong", {}, `The arbiter, on event ${call.event}: `), call.answer),
        button("Got it", dismiss, "quiet"));
    });
    const assumed = screen.assumed.length && make("details", { className: "card" },
      make("summary", {}, "Some of this table is assumed"), ...warning(screen.assumed));
    byId("calls").replaceChildren(...calls);
    byId("notices").replaceChildren(...flags.map((flag) => card("alert", flag.text)), ...(assumed ? [assumed] : []));
    byId("request").replaceChildren(...this.requestWords());
  }

  requestWords() {
    const { screen, log } = this.state;
    const asked = screen.request;
    if (!asked) return [];
    const told = log.find((each) => each.event === asked.event);
    const move = told ? `\u201c${withNames(screen, told.text)}\u201d` : `event ${asked.event}`;
    if (asked.refused_by) return [`${screen.names[asked.refused_by]} does not agree to take back ${move}.`];
    const since = this.state.event > asked.event ? ", and all since" : "";
    const words = make("span", {}, seatName(screen, asked.seat), ` asks to take back ${move}${since}.`);
    if (!asked.waiting_for.includes(screen.role)) return [words];
    const answer = (agree) => () => this.act("answer", { seat: asked.seat, event: asked.event, agree });
    return [words, button("Agree", answer(true), "primary"), button("Refuse", answer(false))];
  }
}

const page = new TablePage();
