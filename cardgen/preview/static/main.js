// Follows cardgen's state, and holds the view, the zoom and the shortcuts.
import { focusCards, showCards, zoomCards } from "./cards.js";
import { byId, counted, setText } from "./dom.js";
import { countOf, showDiagnostics } from "./diagnostics.js";
import { onChoice, showOptions } from "./options.js";
import { showPages, zoomPages } from "./pages.js";
import { get, listen, oneAtATime } from "./server.js";
import { turnViewer } from "./viewer.js";

const PIXELS_PER_MM = 96 / 25.4;
const [stage, cards, pages, zoom, viewer] = ["stage", "cards", "pages", "zoom", "viewer"].map(byId);
const tabs = [...byId("tabs").children];
const zooms = { cards: 100, sheets: 60, pieces: 60, boards: 60, box: 60, booklet: 80, summary: 100 };
let state = null;
let tab = null;
let deck = null; // the revision of the cards on show
let asked = null; // the document and render last asked for
let lost = false;

const documentName = () => tab.dataset.document;
const wanted = () => documentName() && `${documentName()} ${state.render}`;
const offered = () => tabs.filter((each) => !each.hidden);

function receive(next) {
  if (state && next.run !== state.run) return location.reload();
  if (state && next.game !== state.game && next.serial >= state.serial) {
    deck = asked = null;
    showCards([]);
    showPages(null);
  }
  if (!state || next.serial >= state.serial) state = next;
  lost = false;
  document.title = `${state.title} – cardgen`;
  setText(byId("title"), state.title);
  showOptions(state);
  showDiagnostics(state);
  for (const each of tabs.slice(1)) each.hidden = !state.documents.includes(each.dataset.document);
  const named = offered().find((each) => `#${each.dataset.view}` === location.hash);
  const rulesOnly = state.documents.length && !state.documents.some((name) => /^(cards|pieces|boards)\./.test(name));
  open(named ?? offered()[rulesOnly ? 1 : 0]);
  loadCards();
}

const loadCards = oneAtATime(async () => {
  if (deck >= state.deck) return;
  const answer = await get("/api/cards");
  deck = answer.deck;
  showCards(answer.cards);
});

const loadPages = oneAtATime(async () => {
  const [name, asking] = [documentName(), wanted()];
  if (!name || asking === asked) return;
  const made = state.render && (await get(`/api/documents/${name}`).catch(() => null));
  if (name !== documentName()) return;
  asked = asking;
  const spreads = name === "rules.pdf" && state.documents.includes("rules-booklet.pdf");
  if (made) showPages({ ...made, name, spreads, address: `/pages/${state.run}/${made.render}/${name}` });
  showStatus();
});

function open(next) {
  if (next !== tab) {
    [tab, asked] = [next, null];
    for (const each of tabs) Object.assign(each, { ariaSelected: each === tab, tabIndex: each === tab ? 0 : -1 });
    const paged = Boolean(documentName());
    cards.hidden = byId("card-tools").hidden = paged;
    pages.hidden = byId("about").hidden = !paged;
    stage.setAttribute("aria-labelledby", tab.id);
    stage.tabIndex = paged ? 0 : -1;
    stage.scrollTo(0, 0);
    showPages(null);
    setZoom(zooms[tab.dataset.view]);
  }
  loadPages();
  showStatus();
}

function choose(next) {
  if (!next || !state) return;
  history.replaceState(null, "", `#${next.dataset.view}`);
  open(next);
  next.focus();
}

function showStatus() {
  if (!state) return;
  const errors = countOf(state.diagnostics, "error");
  const waiting = state.busy || deck < state.deck || (documentName() && asked !== wanted());
  const [kind, words] = lost
    ? ["error", "cardgen serve has stopped"]
    : waiting
      ? ["busy", "Updating…"]
      : errors
        ? ["error", counted(errors, "error")]
        : ["fine", "Up to date"];
  byId("status").dataset.kind = kind;
  setText(byId("status"), words);
  const [value, max] = state.progress ?? [0, 1];
  Object.assign(byId("progress"), { hidden: lost || !state.progress, max, value });
  byId("empty").hidden = documentName() ? pages.children.length > 0 : cards.dataset.found > 0;
  setText(byId("empty"), whyEmpty(waiting, errors));
}

function whyEmpty(waiting, errors) {
  if (!documentName() && cards.children.length) return "No card matches the search.";
  if (waiting) return "Laying out…";
  return errors ? "Nothing to show until the errors are mended." : "This game has no cards to print.";
}

function setZoom(percent) {
  zoom.value = percent;
  zooms[tab.dataset.view] = zoom.valueAsNumber;
  zoom.ariaValueText = byId("zoom-level").textContent = `${zoom.value}%`;
  const share = stage.scrollTop / stage.scrollHeight;
  (documentName() ? zoomPages : zoomCards)((PIXELS_PER_MM * zoom.valueAsNumber) / 100);
  stage.scrollTop = share * stage.scrollHeight;
}

function shortcutFor(key) {
  const toggles = { t: () => byId("trim").click(), s: () => byId("safe").click() };
  if (viewer.open) return { ...toggles, f: turnViewer }[key];
  if (/^[1-7]$/.test(key)) return () => choose(offered()[key - 1]);
  return {
    ...(documentName() ? {} : { ...toggles, f: () => byId("flip").click() }),
    "/": () => {
      choose(tabs[0]);
      byId("search").select();
    },
    "+": () => setZoom(zoom.valueAsNumber + 20),
    "=": () => setZoom(zoom.valueAsNumber + 20),
    "-": () => setZoom(zoom.valueAsNumber - 20),
    0: () => setZoom(100),
  }[key];
}

document.addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("#search, select")) return;
  const action = shortcutFor(event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
});
byId("tabs").addEventListener("keydown", (event) => {
  const at = offered().indexOf(tab);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to !== undefined) choose(offered().at(to % offered().length));
});
document.querySelector(".skip").onclick = (event) => {
  event.preventDefault();
  stage.focus();
  if (!cards.hidden) focusCards();
};
for (const each of tabs) each.onclick = () => choose(each);
for (const name of ["trim", "safe"]) {
  const apply = () => document.body.classList.toggle(name, byId(name).checked);
  byId(name).onchange = apply;
  apply();
}
zoom.oninput = () => state && setZoom(zoom.value);
cards.addEventListener("filtered", showStatus);
onChoice(receive);
listen(receive, () => {
  lost = true;
  showStatus();
});
