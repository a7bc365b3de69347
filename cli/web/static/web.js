"use strict";
// What a table's page and the desk share: talking to the server, and telling events.

class Refused extends Error {
  constructor(status, answer) {
    super(answer.error);
    Object.assign(this, { status, answer });
  }
}

const PATIENCE = 60_000;
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Ask for something under this page's link; with a body, post it. */
async function request(path, body, patience = PATIENCE) {
  const post = body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`${location.pathname}/${path}`, { ...post, signal: AbortSignal.timeout(patience) });
  const answer = await response.json();
  if (!response.ok) throw new Refused(response.status, answer);
  return answer;
}

function complaintOf(error) {
  return error instanceof Refused ? error.message : "The server does not answer. Try again.";
}

function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

function pageLink(path, label, className = "button") {
  return make("a", { className, href: `${location.pathname}/${path}`, target: "_blank", rel: "noreferrer" }, label);
}

function field(label, input) {
  return make("label", { className: "field" }, make("span", {}, label), input);
}

function choice(options, chosen) {
  const entries = options.map((each) => (Array.isArray(each) ? each : [each, each]));
  return make("select", {}, ...entries.map(([value, label]) =>
    make("option", { value, selected: value === chosen }, label)));
}

/** A form whose action's failure is shown beneath it. The button is dead while the action runs. */
function form(label, action, ...children) {
  const submit = make("button", { className: "primary" }, label);
  const problem = make("p", { className: "remark", role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = complaintOf(error);
    }
    submit.disabled = false;
  };
  return make("form", { className: "stack", onsubmit }, ...children, problem, submit);
}

function openSheet(title, ...children) {
  const sheet = byId("sheet");
  const close = Object.assign(button("\u2715", closeSheet, "quiet"), { ariaLabel: "Close" });
  sheet.replaceChildren(make("div", { className: "stack" },
    make("div", { className: "heading" }, make("h1", {}, title), close), ...children));
  sheet.onclick = (click) => {
    if (click.target === sheet) closeSheet();
  };
  if (!sheet.open) sheet.showModal();
}

function closeSheet() {
  byId("sheet").close();
}

const isGuessed = (told) => ["uncertain", "inferred"].includes(told.by);

function eventWords(people, told) {
  // A player's own take-back is an undo too, and its reason says so.
  if (told.verb === "undo") return make("span", {}, make("strong", {}, "Undone"), told.reason && `: ${withNames(people, told.reason)}`);
  const who = told.actor in people.names ? seatName(people, told.actor) : told.kind === "arbiter" && make("strong", {}, "Arbiter");
  const mark = told.waived.length ? "foul" : isGuessed(told) && "guessed";
  return make("span", {}, who, who && " ", withNames(people, told.text), told.reason && `: \u201c${told.reason}\u201d`,
    mark && make("span", { className: "mark" }, mark));
}

/** A row for each event, with what followed by itself. Draws in a row share one. */
function eventRows(people, log, onPick) {
  const runs = [];
  for (const told of log) {
    const last = runs.at(-1)?.at(-1);
    const goesOn = told.kind === "chance" && last?.kind === "chance" && !last.effects.length
      && told.source === last.source && told.to === last.to && isGuessed(told) === isGuessed(last);
    if (goesOn) runs.at(-1).push(told);
    else runs.push([told]);
  }
  return runs.map((run) => {
    const [first] = run;
    const seen = run.filter((told) => told.outcome).map((told) => told.outcome);
    const unseen = run.length - seen.length;
    const drawn = [...seen, ...(unseen ? [`${unseen} unseen`] : [])].join(", ");
    const words = run.length > 1 ? withNames(people, `draw ${first.source} to ${first.to}: ${drawn}`) : eventWords(people, first);
    const mark = run.length > 1 && seen.length > 0 && isGuessed(first) && make("span", { className: "mark" }, "guessed");
    const effects = run.at(-1).effects.map((effect) => make("span", { className: "faint" }, withNames(people, effect.text)));
    return make("button", { type: "button", className: `event ${first.kind}`, onclick: () => onPick(first) },
      make("span", { className: "faint" }, first.event), make("span", { className: "told" }, make("span", {}, words, mark), ...effects));
  });
}
