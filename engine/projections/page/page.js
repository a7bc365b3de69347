"use strict";
// Shows the frames that frames.py worked out.

const story = JSON.parse(byId("story").textContent);
const texts = story.texts;
const seats = Object.keys(story.names);
const FLAG_ROOM = 20;

const panels = [];
for (const [title, seat, left, top, width, height, base, runs] of story.panels) {
  const shapes = runs.flatMap((run) =>
    Array.isArray(run) ? panels[base].shapes.slice(run[0], run[0] + run[1]) : [texts[run]]);
  panels.push({ title: texts[title], seat, left, top, width, height, shapes });
}
const panelsAt = (places) => places.map((place) => panels[place]);

const frames = [];
for (const [parent, turn, about, ...rest] of story.frames) {
  const [round, actor, text, rule, mark, remark, status, assumed] = rest.slice(0, 8).map((n) => texts[n]);
  const [shown, effects, moments, scores] = rest.slice(8);
  const before = frames[parent];
  frames.push({
    before, event: before ? before.event + 1 : 0, turn, about, round, actor, text, rule, mark, remark, status, assumed, effects,
    moments: moments.map(([after, caption, places]) => ({ after, caption: texts[caption], panels: panelsAt(places) })),
    panels: panelsAt(shown), scores: scores || before.scores,
  });
}

const board = new Board(byId("table"), story.colours);
let branch, line, marks, charts, current, moment;

function lineOf(head) {
  const found = [];
  for (let frame = frames[head]; frame; frame = frame.before) found[frame.event] = frame;
  return found;
}

function linkTo(event, name = branch.name, part = null) {
  const asked = { ...(name !== story.branches[0].name && { branch: name }), event, ...(part !== null && { moment: part + 1 }) };
  return `#${new URLSearchParams(asked)}`;
}

function row(href, number, words, className = "") {
  return make("a", { href, className: `line ${className}` }, make("span", { className: "faint" }, number), words);
}

function words(frame) {
  const who = frame.actor in story.names ? seatName(story, frame.actor) : frame.event && frame.actor === "arbiter" && "Arbiter:";
  const badges = [...(marks.get(frame.event) || [])].map((mark) => make("span", { className: "mark" }, mark));
  return make("span", {}, ...(who ? [who, " "] : []), frame.event ? withNames(story, frame.text) : frame.text, ...badges);
}

/** The acts of the audit, each with the event that shows it: one that was taken back, its undo. */
function placedActs() {
  return branch.acts.map((act, place) =>
    ({ ...act, shownAt: (act.abandoned && branch.acts.slice(place).find((each) => each.act === "undo" && !each.abandoned) || act).event }));
}

function findMarks() {
  marks = new Map();
  const add = (event, mark) => marks.set(event, (marks.get(event) || new Set()).add(mark));
  for (const frame of line) {
    if (frame.mark) add(frame.event, frame.mark);
    if (frame.mark === "amend") add(frame.about, "amended");
  }
  for (const act of placedActs()) {
    if (act.act === "waiver") add(act.shownAt, act.abandoned ? "undone foul" : "waiver");
    else if (["flag", "fault"].includes(act.act)) add(act.shownAt, act.act);
  }
}

/** `offer.inn.bids.p1.count: 1 → 2` reads "Anna's count: 1 → 2 (offer, inn, bids)". The path stays as a tooltip, for `blame`. */
function changeItem(change) {
  const [, path, how] = /^(.*?): (.*)$/s.exec(change) || [];
  if (!path) return make("li", {}, change);
  const keys = path.replaceAll("_", " ").split(/[."[\]]+/).filter((key) => key && key !== "players");
  const owner = keys.find((key) => key in story.names);
  const places = keys.filter((key) => key !== owner).map((key) => story.names[key] ?? key);
  const saysLittle = /^\d+$/.test(places.at(-1)) || /^(true|false)\b/.test(how);
  const subject = places.splice(saysLittle ? -2 : -1).join(" ");
  const what = [owner && `${story.names[owner]}${subject && "'s"}`, subject].filter(Boolean).join(" ");
  return make("li", { title: path }, make("b", {}, what[0].toUpperCase() + what.slice(1)), withNames(story, changeWords(how)),
    places.length > 0 && make("span", { className: "faint" }, ` (${places.join(", ")})`));
}

function changeWords(how) {
  if (/^[+-] /.test(how)) return ` ${how.replace(/(^|, )\+ /g, "$1gains ").replace(/(^|, )- /g, "$1loses ")}`;
  const plain = { true: "yes", false: "no", null: "none", "[]": "none", "{}": "none", "[": "(", "{": "(", "]": ")", "}": ")" };
  return `: ${how.replace(/\b(true|false|null)\b|\[\]|\{\}|[{}[\]]/g, (word) => plain[word])}`;
}

function showEvent(frame) {
  const ruleNote = (id) => {
    const [text, source] = story.rules[id] || ["", ""];
    return make("p", { className: "faint" }, make("code", {}, id), `: ${text}. (${source})`);
  };
  const acts = placedActs().filter((act) => [act.shownAt, act.about, line[act.shownAt]?.about].includes(frame.event));
  const remarks = acts.map((act) => make("p", { className: "remark" }, actWords(act)));
  const momentsAfter = (count) => frame.moments.flatMap((each, part) => (each.after !== count ? [] : [
    make("a", { className: "moment", href: linkTo(frame.event, branch.name, part), ariaCurrent: part === moment ? "true" : null },
      `\u25b8 ${withNames(story, each.caption)}`)]));
  const effects = frame.effects.flatMap((effect, place) => {
    const [rule, phrase, ...changes] = effect.map((n) => texts[n]);
    const [ruleText] = story.rules[rule] || [rule];
    const heading = (place || phrase || rule !== frame.rule) && make("p", { title: `${rule}: ${ruleText}` }, withNames(story, phrase || ruleText));
    return [...momentsAfter(place), ...(heading ? [heading] : []), make("ul", {}, ...changes.map(changeItem))];
  });
  coloured(byId("this"), story.colours[frame.actor]);
  byId("event").replaceChildren(
    make("p", { className: "move" }, words(frame)), ...remarks, ...effects, ...momentsAfter(frame.effects.length),
    ...frame.rule.split(" ").filter(Boolean).map(ruleNote),
    ...frame.status.split("\n").map((text) => make("p", { className: "faint" }, text)));
  const box = byId("this");
  const part = box.querySelector("[aria-current]");
  box.scrollTop = part ? box.scrollTop + part.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom + 12 : 0;
}

function actWords(act) {
  return `${act.abandoned ? "On a line since given up: " : ""}${act.text}${act.reason ? ` \u201c${act.reason}\u201d` : ""}`;
}

/** The other branches, by the last event that each shares with this one. */
function forks() {
  const found = new Map();
  for (const other of story.branches.filter((each) => each !== branch)) {
    let frame = frames[other.head];
    while (line[frame.event] !== frame) frame = frame.before;
    const event = Math.min(frame.event + 1, frames[other.head].event);
    const link = row(linkTo(event, other.name), "\u21b3", `branch ${other.name} ${event > frame.event ? "parts" : "stands"} here`, "fork");
    found.set(frame, [...(found.get(frame) || []), link]);
  }
  return found;
}

function showMoves() {
  const parting = forks();
  const list = document.createDocumentFragment();
  for (const frame of line) {
    if (frame.before?.turn !== frame.turn) list.append(make("h3", {}, frame.turn ? `Turn ${frame.turn}, ${frame.round}` : "Set-up"));
    const link = row(linkTo(frame.event), frame.event, words(frame), frame.actor === "chance" ? "chance" : "");
    list.append(Object.assign(link, { id: `row-${frame.event}` }), ...(parting.get(frame) || []));
  }
  byId("moves").replaceChildren(list);
  byId("audit").hidden = !branch.acts.length;
  byId("acts").replaceChildren(...placedActs().map((act) =>
    row(linkTo(act.shownAt), act.event, make("span", {}, make("span", { className: "mark" }, act.act), actWords(act)))));
}

/** Flags that would cover each other become one, with their number. */
function showFlags() {
  const perEvent = byId("flags").clientWidth / Math.max(1, line.length - 1);
  const clusters = [];
  for (const act of placedActs().sort((a, b) => a.shownAt - b.shownAt)) {
    if (clusters.length && (act.shownAt - clusters.at(-1)[0].shownAt) * perEvent < FLAG_ROOM) clusters.at(-1).push(act);
    else clusters.push([act]);
  }
  byId("flags").replaceChildren(...clusters.map((acts) => {
    const title = acts.map((act) => `${act.act}, event ${act.event}`).join("\n");
    const flag = make("a", { href: linkTo(acts[0].shownAt), title }, acts.length > 1 ? acts.length : "!");
    flag.style.left = `${acts[0].shownAt * perEvent}px`;
    return flag;
  }));
}

function showCharts() {
  const bySeat = (points) => Object.fromEntries(seats.map((seat, place) => [seat, points(seat, place)]));
  const common = { people: story, last: line.length - 1, go };
  const known = line.flatMap((frame) => frame.scores).filter((score) => score !== null);
  const scores = new Chart(byId("chart"), {
    ...common, stepped: true,
    series: bySeat((_, place) => line.map((frame) => [frame.event, frame.scores[place]]).filter(([, score]) => score !== null)),
    low: known.reduce((a, b) => Math.min(a, b), 0), high: known.reduce((a, b) => Math.max(a, b), 1),
  });
  if (line[0].scores.includes(null)) scores.note("Scores are secret until the end");
  charts = [scores];
  const review = branch === story.branches[0] && story.review;
  byId("review").hidden = !review;
  if (!review) return;
  const series = bySeat((seat) => review.chances.map((each) => [each.event, Math.round(100 * each.seats[seat])]));
  const chances = new Chart(byId("chances"), { ...common, series, low: 0, high: 100, unit: "%" });
  charts.push(chances);
  byId("turning-points").replaceChildren(...review.turning_points.map((point) => {
    chances.ring(...series[point.seat].find(([event]) => event >= point.event), story.colours[point.seat]);
    const gain = `+${Math.round(100 * point.loss)}%${point.exact ? "" : " by estimate"}`;
    return row(linkTo(point.event), point.event, make("span", {}, seatName(story, point.seat), ` ${point.played}. Better: ${point.better} (${gain})`));
  }), ...review.remarks.map((remark) => make("p", { className: "faint" }, remark)));
}

function showBranch(chosen) {
  branch = chosen;
  line = lineOf(branch.head);
  findMarks();
  byId("branch").value = branch.name;
  byId("slider").max = line.length - 1;
  byId("receipt").textContent = branch.receipt;
  byId("your-move").hidden = !branch.moves.length;
  byId("how-to-answer").replaceChildren(
    `Send the referee one of these moves for ${story.names[branch.seat]}, and quote the receipt `, make("code", {}, branch.receipt));
  byId("legal-moves").replaceChildren(...branch.moves.map((move) => make("li", {}, make("code", {}, move))));
  const doubt = (seat) => (branch.assumed.includes(`scores.${seat}`) ? "rests on an assumption" : "");
  const sheets = () => [...scoreSheets(story, branch.sheets, doubt), ...warning(branch.caveat)];
  byId("sheets").replaceChildren(make("p", { className: "faint" }, `After event ${line.length - 1}:`), ...sheets());
  byId("result").replaceChildren(make("h2", {}, verdict(story, branch.winners)), ...sheets());
  showMoves();
  showFlags();
  showCharts();
}

/** An event, or with `part` one of the moments on the way to it. */
function show(event, part = null) {
  current = line[Math.max(0, Math.min(event, line.length - 1))];
  moment = current.moments[part] ? part : null;
  const link = make("a", { id: "link", href: linkTo(current.event, branch.name, moment) }, "link");
  byId("now").replaceChildren(`Event ${current.event}, ${current.turn ? `turn ${current.turn}` : "set-up"}, ${current.round} `, link);
  byId("slider").value = current.event;
  byId("missing").textContent = byId("tip").textContent = "";
  byId("result").hidden = !(branch.over && current === line.at(-1) && moment === null);
  for (const chart of charts) chart.pointAt(current.event);
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const shown = byId(`row-${current.event}`);
  shown.setAttribute("aria-current", "true");
  byId("moves").scrollTop = shown.offsetTop - byId("moves").clientHeight / 2;
  const earlier = current.moments[moment - 1] && moment ? current.moments[moment - 1] : current.before || current;
  board.show((current.moments[moment] || current).panels, earlier.panels);
  showEvent(current);
  byId("assumed").hidden = !current.assumed;
  byId("assumptions").replaceChildren(...warning(current.assumed.split("\n")));
}

let addressTimer;

function go(event, part = null) {
  show(event, part);
  // Browsers limit how often a page may rewrite its address.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(current.event, branch.name, moment)), 200);
}

function followLink() {
  clearTimeout(addressTimer);
  const asked = new URLSearchParams(location.hash.slice(1));
  const name = asked.get("branch");
  const named = story.branches.find((each) => each.name === name);
  if ((named || story.branches[0]) !== branch) showBranch(named || story.branches[0]);
  const unit = asked.has("turn") ? "turn" : "event";
  const number = asked.get(unit);
  const strange = [...asked.keys()].find((key) => !["branch", unit, "moment"].includes(key));
  let lacking = "";
  if (name !== null && !named) lacking = `This page has no branch ${name}.`;
  else if (strange !== undefined) lacking = `This link has "${strange}", where it should have event=N or turn=N.`;
  else if (number !== null && !(/^\d+$/.test(number) && number <= line.at(-1)[unit])) lacking = `${branch.name} has no ${unit} ${number}.`;
  if (lacking || number === null) show(Infinity);
  else show(unit === "turn" ? endOfTurn(Number(number)) : Number(number), asked.get("moment") - 1);
  if (lacking) byId("missing").textContent = `${lacking} This is the end of ${branch.name}, event ${current.event}.`;
}

function endOfTurn(turn) {
  return line.findLast((frame) => frame.turn <= turn)?.event ?? 0;
}

function goToTyped() {
  const [, unit, number] = /^\s*(e|t|)[a-z]*\s*(\d+)\s*$/i.exec(byId("go-to").value) || [];
  const isEvent = unit?.toLowerCase() === "e";
  const last = line.at(-1);
  if (number && number <= (isEvent ? last.event : last.turn)) {
    go(isEvent ? Number(number) : endOfTurn(Number(number)));
    byId("go-to").value = "";
    byId("go-to").blur();
  } else {
    byId("missing").textContent = `Type a turn up to ${last.turn}, or an event up to ${last.event} as "event ${last.event}".`;
  }
}

function forward() {
  if (moment !== null) return [current.event, moment + 1];
  return [current.event + 1, line[current.event + 1] ? 0 : null];
}

function back() {
  const part = (moment ?? current.moments.length) - 1;
  return part < 0 ? [current.event - 1] : [current.event, part];
}

const STEPS = {
  first: () => [0],
  "turn-back": () => [endOfTurn(current.turn - 1)],
  back,
  forward,
  "turn-forward": () => [endOfTurn((line[current.event + 1] || current).turn)],
  last: () => [Infinity],
};

for (const [id, step] of Object.entries(STEPS)) byId(id).onclick = () => go(...step());
byId("slider").oninput = () => go(Number(byId("slider").value));
byId("go-to").onchange = goToTyped;
byId("table").onclick = (click) => {
  byId("tip").textContent = tipOf(click.target);
  byId("this").scrollTop = 0;
};
byId("branch").onchange = () => {
  const other = story.branches.find((each) => each.name === byId("branch").value);
  location.hash = linkTo(Math.min(current.event, frames[other.head].event), other.name);
};
addEventListener("hashchange", followLink);
addEventListener("resize", showFlags);
addEventListener("keydown", (press) => {
  const step = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" }[press.key];
  if (!step || press.altKey || press.ctrlKey || press.metaKey || press.target.id === "go-to") return;
  press.preventDefault();
  // Firefox lets these keys change a picker whatever is prevented.
  byId("branch").blur();
  go(...((press.shiftKey && STEPS[`turn-${step}`]) || STEPS[step])());
});

for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
byId("notice").textContent = story.notice;
byId("branch").append(...story.branches.map((each) => make("option", { value: each.name }, each.name)));
byId("branch-picker").hidden = story.branches.length === 1 && story.branches[0].name === "main";
followLink();
