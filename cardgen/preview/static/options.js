// The side panel: game, variants, language, layout, paper, backs and downloads.
import { remembered, rememberChoices, rememberedChoices } from "./address.js";
import { byId, isNew, make, setText, withCode } from "./dom.js";
import { get, post, send } from "./server.js";

const [game, variants, papers, backs, note] = ["game", "variants", "papers", "backs", "download-note"].map(byId);
const [language, layout, useLayout, toggle] = ["language", "layout", "use-layout", "show-options"].map(byId);
const downloads = [...byId("downloads").querySelectorAll("button")];
const inputsOf = (group) => [...group.querySelectorAll("input")];
let unanswered = 0;

export function showOptions(state) {
  byId("games").hidden = state.games.length < 2;
  if (isNew(game, state.games)) game.replaceChildren(...state.games.map((name) => make("option", {}, name)));
  variants.hidden = !state.variants.length;
  offer(variants, "checkbox", state.variants.map(({ id, title }) => [id, title]));
  offer(papers, "radio", state.papers);
  byId("languages").hidden = !state.languages.length;
  offerIn(language, [["", "Original"], ...state.languages.map((code) => [code, languageName(code)])]);
  offerIn(layout, [["", "The game’s own"], ...state.layouts.map((name) => [name, name.replace("_", " ")])]);
  useLayout.hidden = !state.layout || state.read_only;
  labelUseLayout();
  backs.disabled = !state.has_backs;
  byId("no-backs").hidden = state.has_backs || !state.documents.length;
  const obstacle = state.failed ? "Mend the errors first." : state.draft ? "Save or discard the edit first." : "";
  for (const button of downloads) {
    button.hidden = !state.documents.includes(button.dataset.document);
    button.ariaDisabled = Boolean(obstacle);
    if (!isNew(button, [state.run, state.render])) continue;
    if (button.nextElementSibling.open && !button.hidden) showInstructions(button);
    else setText(button.nextElementSibling.lastChild, "");
  }
  if (isNew(note, [obstacle, state.render])) setText(note, obstacle);
  if (unanswered) return; // the boxes are ahead of this state
  if (state.documents.length || !state.busy) rememberChoices(state);
  [game.selectedIndex, language.value, layout.value] = [state.game, state.language, state.layout];
  inputsOf(variants).forEach((box, index) => (box.checked = state.variants[index].chosen));
  inputsOf(papers).forEach((box) => (box.checked = box.value === state.paper));
  inputsOf(backs).forEach((box) => (box.checked = box.value === (state.has_backs ? state.backs : "none")));
}

export function showStopped(stopped) {
  byId("choices").disabled = stopped;
  byId("stopped").hidden = !stopped;
}

// Under a download's button: what the file holds, and how to print it.
async function showInstructions(button) {
  const [name, paragraph] = [button.dataset.document, button.nextElementSibling.lastChild];
  const ticket = (paragraph.ticket = {});
  if (!paragraph.textContent) setText(paragraph, `Making ${name}…`);
  const { about, instructions } = await get(`/api/documents/${name}`).catch(() => ({}));
  if (ticket !== paragraph.ticket) return;
  const words = about && `${about[0].toUpperCase()}${about.slice(1)}. ${instructions || "Print it at 100% (actual size)."}`;
  setText(paragraph, words?.replace(/^The same/, "The rules") ?? `${name} could not be made.`);
}

// Gives a server that has just started the choices that the address holds.
export async function restoreChoices(state, answered) {
  const [place, choices] = [state.games.indexOf(remembered().get("game")), rememberedChoices()];
  const switches = place >= 0 && place !== state.game;
  if (!switches && !choices.length) return;
  unanswered += 1;
  if (switches) await post("/api/choice", { game: place });
  for (const choice of choices) await post("/api/choice", choice);
  const now = await get("/api/state").catch(() => null);
  unanswered -= 1;
  if (now) answered(now);
}

export function onChoice(answered) {
  const choose = async (choice) => {
    unanswered += 1;
    const state = await post("/api/choice", choice);
    unanswered -= 1;
    if (state) answered(state);
  };
  const ticked = () => inputsOf(variants).filter((box) => box.checked);
  game.onchange = () => choose({ game: game.selectedIndex });
  variants.onchange = () => choose({ variants: ticked().map((box) => box.value) });
  language.onchange = () => choose({ language: language.value });
  layout.onchange = () => choose({ layout: layout.value });
  papers.onchange = (event) => choose({ paper: event.target.value });
  backs.onchange = (event) => choose({ backs: event.target.value });
}

export function languageName(code) {
  try {
    return new Intl.DisplayNames(["en"], { type: "language" }).of(code.replace("_", "-"));
  } catch {
    return code;
  }
}

function offerIn(select, choices) {
  if (isNew(select, choices)) select.replaceChildren(...choices.map(([value, title]) => make("option", { value }, title)));
}

function labelUseLayout() {
  const deck = byId("deck");
  setText(useLayout, `Use it for ${deck.value ? deck.selectedOptions[0].text : "the game"}`);
}

function offer(group, type, choices) {
  if (!isNew(group, choices)) return;
  const label = ([value, title]) => make("label", {}, make("input", { type, name: group.id, value }), title);
  group.querySelector("div").replaceChildren(...choices.map(label));
}

// The file is made first, so that a failure shows here and not as a broken download.
async function download(button) {
  if (button.ariaDisabled === "true" || button.ariaBusy === "true") return;
  const name = button.dataset.document;
  button.ariaBusy = true;
  setText(note, `Making ${name}…`);
  try {
    await get(`/download/${name}`, "HEAD");
    button.nextElementSibling.open = true;
    make("a", { href: `/download/${name}`, download: name }).click();
    setText(note, "");
  } catch {
    setText(note, `${name} could not be made.`);
  }
  button.ariaBusy = false;
}

for (const button of downloads) {
  const summary = make("summary", { ariaLabel: `How to print ${button.dataset.document}` }, "How to print it");
  const details = make("details", { className: "aside" }, summary, make("p"));
  details.ontoggle = () => details.open && showInstructions(button);
  button.onclick = () => download(button);
  button.after(details);
}
byId("deck").addEventListener("change", labelUseLayout);
useLayout.onclick = async () => {
  const answer = await send("/api/edit/layout", { deck: byId("deck").value });
  byId("layout-note").replaceChildren(...withCode(answer.reason ?? ""));
};
toggle.onclick = () => {
  toggle.ariaExpanded = toggle.ariaExpanded !== "true";
  document.body.classList.toggle("with-options", toggle.ariaExpanded === "true");
};
