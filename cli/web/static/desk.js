"use strict";
// The desk: every table, the calls for the arbiter, and one table's links and tools.

const LOOK_AGAIN = 1500;
const ROLES = { watch: "Watchers", record: "The recorder" };

class Desk {
  async start() {
    this.drawn = new Map();
    this.catalogue = await request("catalogue");
    byId("start").hidden = !this.catalogue.games.length;
    byId("start").onclick = () => openNewGame(this.catalogue, (table) => (location.hash = table.id));
    byId("renew").onclick = () => this.openRenewal();
    addEventListener("hashchange", () => this.refresh());
    for (;;) {
      await this.refresh();
      await pause(LOOK_AGAIN);
    }
  }

  async refresh() {
    const asked = location.hash;
    const [id, event] = asked.slice(1).split("@");
    try {
      const { tables, problems } = await request("state");
      const table = tables.some((each) => each.id === id) ? await request(`tables/${id}`) : null;
      if (location.hash !== asked) return;
      this.showProblems([...problems, ...tables.filter((each) => each.problem).map((each) => `${each.file}: ${each.problem}`)]);
      this.showCalls(tables);
      byId("hall").hidden = Boolean(table);
      byId("one").hidden = !table;
      if (table) this.showTable(table, asked === this.place ? undefined : event);
      else this.showHall(tables);
      this.place = asked;
    } catch (error) {
      this.showProblems([complaintOf(error)]);
    }
  }

  /** Draw a part again only if its facts have changed, so that nothing moves under a finger. */
  part(id, facts, children) {
    if (this.drawn.get(id) === JSON.stringify(facts)) return;
    this.drawn.set(id, JSON.stringify(facts));
    byId(id).replaceChildren(...children().filter(Boolean));
  }

  showProblems(problems) {
    this.part("problems", problems, () => problems.map((words) => make("p", { className: "card alert" }, words)));
  }

  showCalls(tables) {
    const calls = tables.flatMap(({ id, file, names, colours, calls: all }) =>
      all.map((call, place) => ({ ...call, place, id, file, names, colours })))
      .filter((call) => call.answer === null).sort((a, b) => a.time.localeCompare(b.time));
    byId("calls").hidden = !calls.length;
    document.title = calls.length ? `(${calls.length}) The desk` : "The desk";
    this.part("calls", calls, () => [make("h2", {}, "Calls for the arbiter"), ...calls.map((call) => {
      const time = new Date(call.time).toLocaleTimeString([], { timeStyle: "short" });
      // The address may be this one already, and then does not change.
      const onclick = () => (this.place = null);
      return make("div", { className: "call" },
        make("div", {}, make("p", {}, roleName(call, call.role), ` at ${call.file}, about event ${call.event} `,
          make("span", { className: "faint" }, time)), make("p", {}, call.text)),
        make("a", { className: "button", href: `#${call.id}@${call.event}`, onclick }, "Look into it"),
        button("Answer", () => this.openAnswer(call)));
    })]);
  }

  showHall(tables) {
    const empty = make("div", { className: "card empty" }, make("h3", {}, "No game yet"),
      make("p", { className: "faint" }, "Start one with New game, or put a game file in the folder."));
    this.part("tables", tables, () => (tables.length
      ? tables.toSorted((a, b) => a.over - b.over).map((table) => make("a", { className: "card", href: `#${table.id}` }, ...summary(table)))
      : [empty]));
  }

  showTable(table, event) {
    const isAnother = table.id !== this.table?.id;
    this.table = table;
    if (isAnother) this.tools = new Tools(this, this.catalogue.tools);
    const { id, log, branches, bots, seats, watch, record } = table;
    const pages = [["replay", "Replay, with every secret"], ["report", "The written decision"]];
    this.part("about", table, () => [make("a", { href: "#", className: "faint" }, "\u2039 All tables"), ...summary(table),
      make("div", { className: "row" }, ...pages.map(([path, label]) => pageLink(`tables/${id}/${path}`, label)))]);
    const links = Object.entries({ ...seats, watch, record }).filter(([, link]) => link);
    this.part("links", [links, bots], () => [make("h2", {}, "Links"), ...links.map(([role, link]) => this.linkRow(table, role, link))]);
    this.part("log", [id, log], () => eventRows(table, log, (told) => this.tools.about(told)).reverse());
    if (isAnother || String(branches) !== this.branches) this.tools.showBranches(branches);
    this.branches = String(branches);
    if (event) this.tools.about(log.find((told) => told.event === Number(event)) || { event });
  }

  linkRow(table, role, link) {
    const bot = role in table.seats && botChoice(this.catalogue.bots, table.bots[role]);
    if (bot) {
      bot.ariaLabel = `Who plays ${role}`;
      bot.onchange = () => request(`tables/${table.id}/seat`, { seat: role, bot: bot.value || null }).finally(() => this.refresh());
    }
    return make("div", { className: "link" }, roleName(table, role), bot,
      make("a", { className: "button", href: link, target: "_blank", rel: "noreferrer" }, "Open"),
      button("Share", () => this.openLink(table, role, link)));
  }

  async openLink(table, role, link) {
    const { image } = await request(`tables/${table.id}/qr/${role}`);
    const text = make("input", { value: link, readOnly: true, ariaLabel: "The link" });
    const copy = button("Copy the link", () => {
      text.select();
      // The newer way to copy is not allowed on a club's plain HTTP.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it from above";
    }, "primary");
    const renew = async () => {
      const renewed = await request(`tables/${table.id}/renew`, { role });
      await this.openLink(renewed, role, renewed.seats[role] ?? renewed[role]);
      this.refresh();
    };
    const isLocal = /^(127\.|localhost$|\[::1\])/.test(new URL(link).hostname);
    openSheet(ROLES[role] ?? table.names[role], make("img", { className: "code", src: image, alt: "The link as a QR code" }), text, copy,
      isLocal && make("p", { className: "faint" }, "This link works on this computer alone. For phones, start the server with --host and this computer's address."),
      folded("Has it gone astray?", form("Replace the link", renew, make("p", {}, "The old one stops working at once."))));
  }

  openAnswer(call) {
    const text = make("textarea", { rows: 3, maxLength: 1000 });
    const answer = async () => {
      await request(`tables/${call.id}/reply`, { call: call.place, answer: text.value });
      closeSheet();
      this.refresh();
    };
    openSheet("Answer the call", form("Close the call", answer, make("p", { className: "remark" }, call.text),
      field("To the caller alone. For the record, use note or adjudicate.", text)));
  }

  openRenewal() {
    const renew = async () => location.replace((await request("renew", {})).desk.split("/").at(-1));
    openSheet("Replace the desk's link", form("Replace it", renew,
      make("p", {}, "Every other copy of this link stops working at once. This page goes on under the new one.")));
  }
}

function roleName(people, role) {
  return role in people.names ? seatName(people, role) : make("strong", {}, ROLES[role]);
}

function summary(table) {
  const isCalled = table.calls.some((call) => call.answer === null);
  const [state, words] = isCalled ? ["called", "arbiter called"] : table.over ? ["over", "over"] : ["", `turn ${table.turn}`];
  const players = Object.entries(table.names).map(([seat, name]) => coloured(
    make("span", { className: table.to_act.includes(seat) ? "pill acting" : "pill" }, seat in table.bots ? `${name} (${table.bots[seat]})` : name),
    table.colours[seat]));
  const tags = Object.entries(table.tags).map(([key, value]) => (key === "event" ? value : `${key} ${value}`));
  return [
    make("div", { className: "heading" }, make("h3", {}, table.title), make("span", { className: `state ${state}` }, words)),
    make("p", { className: "faint" }, [table.file, ...tags, table.round, `event ${table.event}`].join(" \u00b7 ")),
    make("div", { className: "row" }, ...players),
    make("p", {}, table.over ? verdict(table, table.winners) : table.status[0]),
  ];
}

const desk = new Desk();
desk.start().catch((error) => desk.showProblems([complaintOf(error)]));
