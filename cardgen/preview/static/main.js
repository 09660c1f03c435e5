// Follows cardgen's state, and holds the view, the zoom and the shortcuts.
import { remember, remembered } from "./address.js";
import { focusCards, showCard, showCards, showDecks, zoomCards } from "./cards.js";
import { countOf, showDiagnostics } from "./diagnostics.js";
import { byId, counted, debounced, isTyping, setText } from "./dom.js";
import { showEditorState } from "./editor.js";
import { onChoice, restoreChoices, showOptions, showStopped } from "./options.js";
import { fittedScale, showPages, zoomPages } from "./pages.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { closeRule, showRules } from "./rules.js";
import { get, listen, oneAtATime, useToken } from "./server.js";
import { showStats } from "./stats.js";
import { showViewerState, turnViewer } from "./viewer.js";

const PIXELS_PER_MM = 96 / 25.4;
const PANELS = { play: showPlay, stats: showStats, review: showReview };
const [stage, cards, pages, zoom, viewer] = ["stage", "cards", "pages", "zoom", "viewer"].map(byId);
const tabs = [...byId("tabs").children];
const usualZooms = { cards: 100, sheets: 60, pieces: 60, boards: 60, box: 60, booklet: 80, summary: 100 };
const zooms = {}; // those that the user has set. Until then, pages shrink to fit the width.
const places = { [location.hash.slice(1) || "cards"]: Number(remembered().get("at")) }; // how far each view is scrolled
let state = null;
let tab = null;
let deck = null; // the revision of the cards on show
let asked = null; // the document and render last asked for
let lost = false;
let placed = false; // whether the view has been scrolled back to its place

const view = () => tab.dataset.view;
const documentName = () => tab.dataset.document;
const wanted = () => documentName() && `${documentName()} ${state.render}`;
const offered = () => tabs.filter((each) => !each.hidden);

function receive(next) {
  const isNewServer = next.run !== state?.run;
  if (!isNewServer && next.serial < state.serial) next = state; // an answer that an event has overtaken
  if (isNewServer || next.game !== state.game) deck = asked = null;
  if (state && !isNewServer && next.game !== state.game) {
    showCards([]);
    showPages(null);
    closeRule();
  }
  [state, lost] = [next, false];
  useToken(state.token);
  if (isNewServer) restoreChoices(state, receive);
  document.title = `${state.title} – cardgen`;
  setText(byId("title"), state.title);
  showOptions(state);
  showDiagnostics(state);
  showEditorState(state);
  showViewerState(state);
  showDecks(state.decks);
  // A server that has only just started knows of no view yet, and the one on show should stay.
  if (state.documents.length || !state.busy || !tab) {
    for (const each of tabs) if (each.dataset.document) each.hidden = !state.documents.includes(each.dataset.document);
    byId("tab-play").hidden = !state.playable;
    byId("tab-stats").hidden = !hasCards();
    byId("tab-review").hidden = !state.documents.length;
  }
  const named = offered().find((each) => `#${each.dataset.view}` === location.hash);
  open(named ?? offered()[state.documents.length && !hasCards() ? 1 : 0]);
  loadCards();
}

const hasCards = () => state.documents.some((name) => /^(cards|pieces|boards)\./.test(name));

const loadCards = oneAtATime(async () => {
  if (deck >= state.deck || (deck === null && state.busy && !state.documents.length && cards.children.length)) return;
  const answer = await get("/api/cards");
  deck = answer.deck;
  showCards(answer.cards);
  if (view() === "cards" && answer.cards.length) returnToPlace();
  showStatus();
});

const loadPages = oneAtATime(async () => {
  const [name, asking] = [documentName(), wanted()];
  if (!name || asking === asked || lost) return;
  const made = state.render && (await get(`/api/documents/${name}`).catch(() => null));
  if (name !== documentName() || lost) return;
  asked = asking;
  if (made) {
    const spreads = name === "rules.pdf" && state.documents.includes("rules-booklet.pdf");
    const folded = spreads && (await get("/api/documents/rules-booklet.pdf").catch(() => null));
    if (name !== documentName()) return;
    const instructions = folded ? `To fold it, download rules-booklet.pdf. ${folded.instructions}` : made.instructions;
    showPages({ ...made, name, spreads, instructions, address: `/pages/${state.run}/${made.render}/${name}` });
    applyZoom();
    returnToPlace();
  }
  showStatus();
});

function open(next) {
  if (next !== tab) {
    if (tab && placed) places[view()] = stage.scrollTop / stage.scrollHeight;
    [tab, asked, placed] = [next, null, false];
    for (const each of tabs) Object.assign(each, { ariaSelected: each === tab, tabIndex: each === tab ? 0 : -1 });
    const paged = Boolean(documentName());
    cards.hidden = byId("card-tools").hidden = view() !== "cards";
    pages.hidden = byId("about").hidden = !paged;
    byId("rule-tools").hidden = !["booklet", "summary"].includes(view());
    if (byId("rule-tools").hidden) closeRule();
    byId("toolbar").hidden = view() in PANELS;
    for (const name in PANELS) byId(name).hidden = name !== view();
    stage.setAttribute("aria-labelledby", tab.id);
    stage.tabIndex = paged ? 0 : -1;
    stage.scrollTo(0, 0);
    showPages(null);
    applyZoom();
    if (view() === "cards" ? cards.children.length : !paged) returnToPlace();
  }
  loadPages();
  if (!lost) PANELS[view()]?.(state);
  if (!lost && !byId("rule-tools").hidden) showRules(state);
  showStatus();
}

function returnToPlace() {
  showStatus(); // which takes away "Laying out…" from above the view
  if (!placed) stage.scrollTop = (places[view()] || 0) * stage.scrollHeight;
  placed = true;
}

function choose(next, focused = next) {
  if (!next || !state) return;
  remember({ at: "" }, `#${next.dataset.view}`);
  open(next);
  focused.focus({ preventScroll: true });
}

function showStatus() {
  if (!tab) return;
  const errors = countOf(state.diagnostics, "error");
  const waiting = state.busy || deck < state.deck || (documentName() && asked !== wanted());
  const [kind, words] = lost
    ? ["error", "cardgen serve has stopped"]
    : waiting
      ? ["busy", "Updating…"]
      : errors
        ? ["error", counted(errors, "error")]
        : ["fine", state.draft ? "Not saved" : "Up to date"];
  byId("status").dataset.kind = kind;
  setText(byId("status"), words);
  const [value, max] = state.progress ?? [0, 1];
  Object.assign(byId("progress"), { hidden: lost || !state.progress, max, value });
  byId("empty").hidden = view() in PANELS || (documentName() ? pages.children.length > 0 : cards.dataset.found > 0);
  setText(byId("empty"), whyEmpty(waiting, errors));
  showStopped(lost);
}

function whyEmpty(waiting, errors) {
  if (!documentName() && cards.children.length) return "No card matches the search.";
  if (lost) return "cardgen serve has stopped. Start it again, and this page will go on.";
  if (waiting) return "Laying out…";
  return errors ? "Nothing to show until the errors are mended." : "This game has no cards to print.";
}

function setZoom(percent) {
  zooms[view()] = percent && Math.min(Math.max(percent, zoom.min), zoom.max);
  applyZoom();
}

function applyZoom() {
  if (!tab || view() in PANELS) return;
  const scale = (PIXELS_PER_MM * (zooms[view()] ?? usualZooms[view()])) / 100;
  const shown = documentName() && !zooms[view()] ? fittedScale(scale) : scale;
  zoom.value = Math.round((100 * shown) / PIXELS_PER_MM);
  zoom.ariaValueText = byId("zoom-level").textContent = `${Math.round((100 * shown) / PIXELS_PER_MM)}%`;
  const share = stage.scrollTop / stage.scrollHeight;
  cards.classList.toggle("fitted", !zooms.cards);
  (documentName() ? zoomPages : zoomCards)(shown);
  stage.scrollTop = share * stage.scrollHeight;
}

function shortcutFor(key) {
  const toggles = { t: () => byId("trim").click(), s: () => byId("safe").click() };
  if (viewer.open) {
    const edit = () => byId("fields").querySelector("textarea")?.focus();
    return { ...toggles, f: turnViewer, e: edit, b: () => byId("show-boxes").click() }[key];
  }
  // The view itself takes the focus, so that the keys scroll it.
  if (/^[1-9]$/.test(key)) return () => choose(offered()[key - 1], stage);
  return {
    ...(view() === "cards" ? { ...toggles, f: () => byId("flip").click() } : {}),
    "/": () => {
      choose(tabs[0]);
      byId("search").select();
    },
    "+": () => setZoom(zoom.valueAsNumber + 20),
    "=": () => setZoom(zoom.valueAsNumber + 20),
    "-": () => setZoom(zoom.valueAsNumber - 20),
    0: () => setZoom(undefined),
  }[key];
}

document.addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  const action = shortcutFor(event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
});
byId("tabs").addEventListener("keydown", (event) => {
  const at = offered().indexOf(tab);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to !== undefined) choose(offered().at(to % offered().length));
  if (event.key === "ArrowDown" || event.key === "PageDown") stage.focus();
});
stage.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.target !== stage || event.altKey || event.metaKey || stage.scrollWidth > stage.clientWidth) return;
  if (view() === "cards") focusCards();
  else choose(offered().at((offered().indexOf(tab) + by) % offered().length), stage);
});
stage.addEventListener(
  "scroll",
  debounced(() => placed && remember({ at: stage.scrollTop && (stage.scrollTop / stage.scrollHeight).toFixed(5) }), 200),
);
document.querySelector(".skip").onclick = (event) => {
  event.preventDefault();
  stage.focus();
  if (!cards.hidden) focusCards();
};
document.addEventListener("show-card", (event) => {
  choose(tabs[0]);
  showCard(event.detail);
});
for (const each of tabs) each.onclick = () => choose(each);
for (const name of ["trim", "safe"]) {
  const apply = () => document.body.classList.toggle(name, byId(name).checked);
  byId(name).onchange = apply;
  apply();
}
zoom.oninput = () => state && setZoom(zoom.valueAsNumber);
cards.addEventListener("filtered", showStatus);
new ResizeObserver(applyZoom).observe(stage);
onChoice(receive);
listen(receive, () => {
  lost = true;
  showStatus();
});
