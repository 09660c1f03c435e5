// The fields of one card or rule. What is typed is shown at once, and written only by Save.
import { offerCompletions } from "./completions.js";
import { byId, make, setText, withCode } from "./dom.js";
import { oneAtATime, send } from "./server.js";

const LONGEST_WAIT = 1500;
const [form, list, note, save, discard] = ["editor", "fields", "editor-note", "save", "discard"].map(byId);
let item = null; // what the server gave for the open card or rule, with its kind and name
let wanted = null; // what to open once the unsaved edit is settled
let state = null;
let countEdited = false; // whether the open card's count has been typed in
let onProgress = () => {};

const inputs = () => [...list.querySelectorAll("textarea")];
const typed = () =>
  Object.fromEntries(inputs().filter((each) => each.value.trim() !== each.saved).map((each) => [each.name, each.value]));

export const hasUnsavedEdit = () => Object.keys(typed()).length > 0;

export const hasEditedCount = () => countEdited;

export async function openEditor(holder, target) {
  if (form.parentNode !== holder) holder.append(form);
  if (!hasUnsavedEdit()) return load(target);
  const same = target.kind === item.kind && [item.id, item.name].some((each) => [target.id, target.name].includes(each));
  wanted = same ? null : target;
  say(same ? "" : `Save or discard this edit before you change ${target.name}.`);
}

export function showEditorState(next) {
  const [earlier, restarted] = [state, state && state.run !== next.run];
  state = next;
  if (!earlier || next.deck !== earlier.deck || !next.busy) onProgress();
  byId("unsaved").hidden = !next.draft;
  setText(byId("unsaved-text"), next.draft ? `Showing an unsaved edit of ${next.draft}.` : "");
  for (const button of document.querySelectorAll(".undo-save")) {
    button.hidden = !next.undo;
    setText(button, next.undo ? `Undo the change to ${next.undo}` : "");
  }
  if (earlier && earlier.game !== next.game) return clear();
  const reread = earlier && (next.render !== earlier.render || next.language !== earlier.language) && !next.draft;
  if (item && (restarted || reread)) hasUnsavedEdit() ? showDraft() : form.checkVisibility() && load(item, true);
}

function clear() {
  item = wanted = null;
  list.replaceChildren();
  byId("editor-shared").hidden = true;
  showButtons();
}

// With `keep`, what has been typed stays, and a field that has also changed in the file says so.
async function load(target, keep = false) {
  const ticket = (load.ticket = {});
  const answer = await send("/api/edit/open", { kind: target.kind, id: target.id, place: target.place });
  if (ticket !== load.ticket) return false;
  if (answer.reason) {
    if (!keep) clear();
    say(answer.reason);
    return false;
  }
  show({ ...answer, kind: target.kind, name: target.name }, keep);
  if (keep) return true;
  say("");
  countEdited = false;
  return true;
}

function show(next, keep) {
  const kept = keep ? typed() : {};
  const rows = new Map(keep ? inputs().map((input) => [input.name, input.closest(".field")]) : []);
  item = next;
  setText(byId("editor-title"), `${next.fields.every((field) => field.locked) ? "" : "Edit "}${next.name}`);
  byId("editor-shared").hidden = next.kind !== "card" || next.made < 2;
  setText(byId("editor-shared"), `${next.made} cards are made from this entry, and share its texts and count.`);
  const gone = Object.keys(kept).filter((name) => !next.fields.some((field) => field.name === name));
  const fields = [...next.fields, ...gone.map((name) => ({ name, value: "", place: "" }))];
  const reasons = new Set();
  const shown = fields.map((field) => {
    const row = rows.get(field.name) ?? makeRow(field.name);
    const [input, remark] = [row.querySelector("textarea"), row.lastChild];
    const clashes = field.name in kept && input.saved !== field.value;
    if (clashes) form.dataset.clash = true;
    if (!(field.name in kept) && input.value.trim() !== field.value) input.value = field.value;
    Object.assign(input, { saved: field.value, readOnly: Boolean(field.locked), title: field.place });
    const reason = field.locked && !reasons.has(field.locked.replace(/\d+/g, "")) ? field.locked : "";
    reasons.add(field.locked?.replace(/\d+/g, ""));
    if (clashes || !(field.name in kept)) remark.replaceChildren(...(clashes ? [`The file now has: ${field.value}`] : withCode(reason)));
    row.hidden = Boolean(field.locked) && !field.value && !reason;
    return row;
  });
  if (shown.some((row, place) => row !== list.children[place]) || shown.length !== list.children.length) {
    list.replaceChildren(...shown);
  }
  inputs().forEach(fitHeight);
  showButtons();
}

function makeRow(name) {
  const input = make("textarea", { name, rows: 1, id: `field-${encodeURIComponent(name)}` });
  if (name === "count") input.placeholder = "1";
  else offerCompletions(input);
  const label = make("label", { htmlFor: input.id, className: "heading" }, name);
  return make("div", { className: "field" }, label, input, make("p", { className: "aside" }));
}

function fitHeight(input) {
  input.style.height = "auto";
  if (input.scrollHeight) input.style.height = `${Math.min(input.scrollHeight + 2, 360)}px`;
}

function showButtons() {
  if (!hasUnsavedEdit()) delete form.dataset.clash;
  save.hidden = discard.hidden = inputs().every((input) => input.readOnly);
  save.ariaDisabled = discard.ariaDisabled = !hasUnsavedEdit();
  setText(save, form.dataset.clash ? "Save over the file’s text" : "Save");
}

function say(text) {
  note.replaceChildren(...withCode(text));
}

let turn = Promise.resolve();

// Drafts and saves go one after another, since a save gives the edit a new handle.
const inTurn = (task) => (turn = turn.then(task, task));

async function sendDraft() {
  if (!item) return false;
  let answer = await send("/api/edit/draft", { handle: item.handle, values: typed() });
  if (answer.stale && (await load(item, true))) {
    say(hasUnsavedEdit() ? "The file has changed on disk. Your text is kept." : "");
    answer = await send("/api/edit/draft", { handle: item.handle, values: typed() });
  } else if (hasUnsavedEdit() && !wanted && !form.dataset.clash) say("");
  if (answer.reason) say(answer.reason);
  return !answer.reason && hasUnsavedEdit();
}

// Each draft waits for the last to show, or fast typing would cancel every render before it ended.
const showDraft = oneAtATime(async () => {
  if (!(await inTurn(sendDraft))) return;
  await new Promise((resolve) => {
    onProgress = resolve;
    setTimeout(resolve, LONGEST_WAIT);
  });
});

const saveEdit = () => inTurn(sendSave);

async function sendSave() {
  if (!hasUnsavedEdit()) return;
  const values = typed();
  const answer = await send("/api/edit/save", { handle: item.handle, values });
  if (answer.stale) await load(item, true);
  if (answer.reason) return say(`${answer.reason}${answer.stale ? " Your text is kept: check it, and save again." : ""}`);
  // What was typed during the save stays as a new edit.
  for (const input of inputs().filter((each) => each.name in values)) {
    input.saved = input.value === values[input.name] ? input.value.trim() : fieldOf(answer, input.name);
  }
  show({ ...answer, kind: item.kind, name: (item.kind === "card" && values.title) || item.name }, true);
  say("Saved.");
  openWanted();
}

const fieldOf = (answer, name) => answer.fields.find((field) => field.name === name)?.value;

async function discardEdit() {
  for (const input of inputs()) input.value = input.saved;
  if (item) show(item, false);
  say("");
  await inTurn(() => send("/api/edit/discard", {}));
  openWanted();
}

function openWanted() {
  if (wanted && !hasUnsavedEdit()) load(wanted);
  wanted = null;
}

export async function undoSave() {
  const answer = await send("/api/edit/undo", {});
  if (answer.reason) return tell(answer.reason);
  if (item) await load({ ...item, id: "" }, true);
  say("Undone.");
}

// Says something where it will be seen, whether or not the editor is open.
export function tell(text) {
  if (form.checkVisibility()) say(text);
  else byId("undo-note").replaceChildren(...withCode(text));
}

form.addEventListener("input", (event) => {
  countEdited ||= event.target.name === "count";
  fitHeight(event.target);
  showButtons();
  showDraft();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  saveEdit();
});
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key) || !form.checkVisibility()) return;
  event.preventDefault();
  saveEdit();
});
discard.onclick = byId("unsaved-discard").onclick = discardEdit;
byId("unsaved-save").onclick = async () => {
  await saveEdit();
  if (hasUnsavedEdit() || !item) tell(item ? note.textContent : "That edit was typed in another tab. Save it there.");
};
for (const button of document.querySelectorAll(".undo-save")) button.onclick = undoSave;
addEventListener("beforeunload", (event) => hasUnsavedEdit() && event.preventDefault());
addEventListener("pagehide", () => hasUnsavedEdit() && send("/api/edit/discard", {}, { keepalive: true }));
