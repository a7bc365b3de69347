"use strict";
// The arbiter's tools at one table. The server says which there are, and what each asks.

class Tools {
  /** `desk` has the open `table` as it was last shown, and can `refresh` it. */
  constructor(desk, tools) {
    this.desk = desk;
    this.tools = tools;
    this.branch = make("select", {});
    this.branchField = field("Branch", this.branch);
    this.holder = make("div", {});
    this.answer = make("pre", { role: "status" });
    this.tabs = tools.map((tool) => button(tool.name, () => this.choose(tool), tool.writes ? "writes" : ""));
    byId("tools").replaceChildren(make("h2", {}, "The arbiter's tools, which see every secret"),
      make("nav", {}, ...this.tabs), this.branchField, this.holder, this.answer);
    this.choose(tools[0]);
  }

  showBranches(names) {
    const chosen = this.branch.value;
    this.branch.replaceChildren(...choice(names, names.includes(chosen) ? chosen : "main").children);
    this.branch.value = names.includes(chosen) ? chosen : "main";
    this.branchField.hidden = names.length < 2;
  }

  /** Fill the forms in for one event of the game itself. On a phone, they lie out of sight. */
  about(told) {
    this.subject = told;
    this.branch.value = "main";
    this.choose(this.tool);
    byId("tools").scrollIntoView({ block: "nearest" });
  }

  choose(tool) {
    this.tool = tool;
    this.tabs.forEach((tab, place) => (tab.ariaPressed = this.tools[place] === tool));
    this.answer.textContent = "";
    const inputs = tool.fields.map((each) => this.input(each));
    // A form is filled in with the table as it stood, so another's move meanwhile must not slip by.
    let expected = this.desk.table.receipt;
    const use = async () => {
      this.answer.textContent = "Working\u2026";
      const fields = Object.fromEntries(tool.fields.map((each, place) => [each.name, inputs[place].read()]));
      const branch = this.branch.value || "main";
      const expect = branch === "main" && tool.exact ? expected : null;
      try {
        const asked = { tool: tool.name, fields, branch, expect };
        this.answer.textContent = (await request(`tables/${this.desk.table.id}/tool`, asked, 3_600_000)).text;
        this.answer.scrollIntoView({ block: "nearest" });
        if (tool.writes) this.holder.firstChild.reset();
      } catch (error) {
        this.answer.textContent = "";
        throw error;
      } finally {
        await this.desk.refresh();
        expected = this.desk.table.receipt;
      }
    };
    this.holder.replaceChildren(form(tool.writes ? `Record: ${tool.name}` : "Ask", use,
      make("p", {}, tool.purpose), ...inputs.map((each) => each.node)));
  }

  input({ name, label, kind, example, required }) {
    const tick = (words, value) => make("label", { className: "tick" }, make("input", { type: "checkbox", name, value }), words);
    const ticked = (node) => () => [...node.querySelectorAll(":checked")].map((each) => each.value).join(" ");
    if (kind === "flag") {
      const node = tick(label, "yes");
      return { node, read: ticked(node) };
    }
    if (kind === "seats") {
      const seats = Object.entries(this.desk.table.names).map(([seat, who]) => tick(who, seat));
      const node = make("div", { className: "row" }, make("span", { className: "faint" }, label), ...seats);
      return { node, read: ticked(node) };
    }
    const placeholder = kind === "move" ? this.desk.table.log.findLast((told) => told.kind === "decision")?.text ?? "" : example;
    const input = make(kind === "lines" ? "textarea" : "input", { name, required, placeholder, autocapitalize: "off" });
    const { subject } = this;
    const filled = subject && { before: `before event ${subject.event}`, event: `event ${subject.event}`, move: subject.text };
    input.value = filled?.[kind] ?? "";
    return { node: field(label, input), read: () => input.value };
  }
}
