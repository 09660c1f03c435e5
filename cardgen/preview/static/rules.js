// Choosing a rule to edit beside the booklet.
import { byId, isNew, make } from "./dom.js";
import { openEditor } from "./editor.js";
import { turnTo } from "./pages.js";
import { get } from "./server.js";

const [chooser, dock] = ["rule", "dock"].map(byId);
let rules = [];

export async function showRules(state) {
  if (state.busy || !isNew(chooser, [state.run, state.game, state.render])) return;
  const place = chooser.value;
  rules = (await get("/api/rules").catch(() => ({ rules }))).rules;
  const options = rules.map((rule) => make("option", { value: rule.place, selected: `${rule.place}` === place }, rule.name));
  chooser.replaceChildren(make("option", { value: "" }, state.read_only ? "Go to a rule…" : "Edit a rule…"), ...options);
}

export function closeRule() {
  [chooser.value, dock.hidden] = ["", true];
}

chooser.onchange = () => {
  const rule = rules[chooser.selectedIndex - 1];
  dock.hidden = !rule;
  if (!rule) return;
  openEditor(dock, { kind: "rule", ...rule });
  // The pages shrink to make room for the editor first.
  setTimeout(() => turnTo(rule.anchor), 100);
};
byId("dock-close").onclick = () => {
  closeRule();
  chooser.focus();
};
