"use strict";
// What a table's page offers beside its moves: the log, calls, receipts and moves by hand.

/** What this browser keeps where the host cannot change it: above all, the receipts it was given. */
class Memory {
  constructor({ identity, role }) {
    // Not by the link, which the host can replace.
    this.key = `tabletrace ${identity} ${role}`;
    this.kept = { receipts: [], answers: [] };
    this.change(() => {});
  }

  /** Another tab may have added to it. Without storage, it lasts as long as the page. */
  change(edit) {
    try {
      this.kept = JSON.parse(localStorage.getItem(this.key)) || this.kept;
    } catch {}
    edit(this.kept);
    try {
      localStorage.setItem(this.key, JSON.stringify(this.kept));
    } catch {}
  }

  get lastEvent() {
    return this.kept.receipts.at(-1)?.[0];
  }

  keepReceipt(event, receipt) {
    this.change(({ receipts }) => receipts.at(-1)?.[1] === receipt || receipts.push([event, receipt]));
  }

  hasRead(call) {
    return this.kept.answers.includes(JSON.stringify(call));
  }

  markRead(call) {
    this.change(({ answers }) => answers.push(JSON.stringify(call)));
  }
}

function openMenu(page) {
  const { screen, decision, over, event } = page.state;
  const hasPart = screen.role !== "watch";
  openSheet(screen.title,
    button("What has happened", () => openLog(page)),
    pageLink("replay", "Replay the game so far"),
    Object.keys(page.pieces).length > 0 && pageLink("sheet", "All the cards and tiles"),
    decision && !over && button(screen.role === "record" ? "Enter something else" : "Type a move", () => openComposer(page)),
    hasPart && screen.last_move && !screen.may_take_back && button("Ask to take my move back", () => openAsking(page)),
    hasPart && button("Call the arbiter", () => openCall(page, event)),
    button("Receipts", () => openReceipts(page)),
    make("p", { className: "faint" }, screen.notice));
}

function openLog(page) {
  const { screen, log } = page.state;
  openSheet("What has happened", make("div", {}, ...eventRows(screen, log, (told) => page.pickEvent(told)).reverse()),
    pageLink("replay", "Replay the whole game"));
}

function openAsking(page) {
  const { screen, log } = page.state;
  const told = log.find((each) => each.event === screen.last_move);
  const ask = async () => {
    await page.post("ask", { event: screen.last_move });
    closeSheet();
  };
  openSheet("Take a move back", form("Ask the table", ask, told && make("p", {}, eventWords(screen, told)),
    make("p", { className: "faint" }, "Something has been seen or played since. If everybody agrees, the game goes back to before this move.")));
}

function openCall(page, event) {
  const { screen, log } = page.state;
  const number = make("input", { type: "number", min: 0, max: page.state.event, value: event, required: true });
  const about = make("p", { className: "remark" });
  number.oninput = () => {
    const told = log.find((each) => each.event === number.valueAsNumber);
    about.replaceChildren(...(told ? [eventWords(screen, told)] : []));
  };
  number.oninput();
  const text = make("textarea", { rows: 3, maxLength: 1000 });
  const call = async () => {
    await page.post("call", { event: number.valueAsNumber, text: text.value });
    closeSheet();
  };
  openSheet("Call the arbiter", form("Call", call, field("About event", number), about,
    field("What is the matter? Only the arbiter reads this.", text)));
}

function openReceipts(page) {
  const { game, receipt, event } = page.state;
  const { receipts } = page.memory.kept;
  const text = receipts.map((each) => `event ${each.join(": ")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  openSheet("Receipts",
    make("p", {}, `This browser keeps the receipt of each event that it is shown. That of event ${event} is`),
    make("code", {}, receipt),
    make("a", { className: "button", href, download: `${game}-receipts.txt` }, `Save my receipts (${receipts.length})`),
    make("p", {}, "After the end, download the game too. This then shows whether the host has rewritten anything that you saw:"),
    make("code", {}, `tt verify ${game}.db --receipts ${game}-receipts.txt`));
}

/** Any move at all, listed or not. The recorder can put one together from its words. */
function openComposer(page) {
  const { forms, names, role } = page.state.screen;
  const { decision } = page.state;
  const text = make("input", { required: true, autocapitalize: "off", spellcheck: false, maxLength: 500 });
  const words = make("div", { className: "fields" });
  const label = (each) => `${names[each.seat]}: ${each.notation.split("[")[0].replace(/\{\w+(:\w+)?\}/g, "\u2026")}`;
  const kind = choice(forms.map((each, place) => [place, label(each)]));
  kind.onchange = () => compose(forms[kind.value], words, (move) => (text.value = move));
  if (forms.length) kind.onchange();
  const play = () => {
    closeSheet();
    page.play(text.value, { decision });
  };
  const hint = "Also what was seen or counted: shown p1: red x3, or scores: p1 72, p2 81.";
  openSheet(role === "record" ? "Enter something else" : "Type a move", form("Enter", play,
    forms.length > 0 && field("Kind of move", kind), words, field("It reads", text),
    role === "record" && make("p", { className: "faint" }, hint)));
}

function compose({ seat, notation, words }, holder, onChange) {
  const drawn = [...document.querySelectorAll("[data-ref]")].map((shape) => shape.dataset.ref).filter((ref) => !ref.includes(":"));
  const parts = notation.replaceAll(":sorted", "").split(/[[\]]/);
  const isOptional = (name) => parts.findIndex((part) => part.includes(`{${name}}`)) % 2 === 1;
  const lists = Object.fromEntries(Object.entries(words).map(([name, listed]) => {
    const isNamed = !listed.length || listed.some((word) => drawn.includes(word));
    return [name, choice([...new Set([...(isOptional(name) ? [""] : []), ...listed, ...(isNamed ? drawn : [])])])];
  }));
  const write = () => onChange(`${seat}: ${parts.map((part, place) => {
    const given = [...part.matchAll(/\{(\w+)\}/g)].every(([, name]) => lists[name].value);
    return given || place % 2 === 0 ? part.replace(/\{(\w+)\}/g, (_, name) => lists[name].value) : "";
  }).join("")}`);
  holder.onchange = write;
  holder.replaceChildren(...Object.entries(lists).map(([name, list]) => field(name, list)));
  write();
}

function openFoul(page, move, refusals, decision) {
  const reason = make("input", { required: true, value: "it stood at the table" });
  const record = () => {
    closeSheet();
    page.play(move, { decision, waive: [...new Set(refusals.map((each) => each.rule))], reason: reason.value });
  };
  openSheet("Record a foul", form("Record it as it stood", record, make("p", {}, make("strong", {}, move)),
    ...refusals.map((each) => make("p", { className: "remark" }, `${withNames(page.state.screen, each.message)}.`)), field("Reason", reason)));
}
