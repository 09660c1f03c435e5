// The grid of cards. A tile is filled, and its image asked for, only near the screen.
import { remember, remembered } from "./address.js";
import { byId, counted, debounced, isNew, make, setChildren, setSize, setText, watchScrolling } from "./dom.js";
import { hasEditedCount } from "./editor.js";
import { bleedOf, drawFace, isTight, makeFace, nameOf, rounded, sideOf, sizeOf } from "./faces.js";
import { post } from "./server.js";
import { openViewer, updateViewer, viewedTile } from "./viewer.js";

const FEW_EDITS = 3;
const [list, search, flip, edited, decks] = ["cards", "search", "flip", "edited", "deck"].map(byId);
const scrolling = watchScrolling(() => {
  drawNear();
  tellView();
});
let listed = []; // the cards as the server last gave them
let tiles = new Map();
let found = [];
let current = null; // the one tile that Tab stops at
let pixelsPerMm = 1;
let toOpen = remembered().get("card"); // the card that was enlarged before a reload
search.value = remembered().get("search") ?? "";

// Nobody types accents, curly quotes or long dashes to search.
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’ʼ`´]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐-―−]/g, "-").toLowerCase();
const keysOf = (card) => `${card.front?.key} ${card.back?.key}`;
const hideEdited = debounced(() => (edited.hidden = edited !== document.activeElement), 8000);
const tellView = debounced(() => {
  if (!list.hidden) post("/api/in-view", { cards: [...scrolling.near].map((tile) => tile.card.id) });
}, 100);

export function showCards(cards) {
  const earlier = tiles;
  const changed = [];
  const [viewed, viewedPlace] = [viewedTile(), [...tiles.values()].indexOf(viewedTile())];
  const hadFocus = list.contains(document.activeElement);
  tiles = new Map();
  listed = cards;
  // A card whose count is edited to 0 is no longer listed, but stays for as long as it is enlarged.
  const isGone = viewed && cards.every((card) => card.id !== viewed.card.id && earlier.has(`${card.id} 1`));
  if (isGone && hasEditedCount()) cards = cards.toSpliced(viewedPlace, 0, { ...viewed.card, count: 0 });
  for (const card of cards) {
    const key = `${card.id} ${card.part}`;
    const tile = earlier.get(key) ?? makeTile(card);
    const isEdit = tile.card ? tile.card.front && keysOf(tile.card) !== keysOf(card) : earlier.size;
    if (isEdit) changed.push(tile);
    Object.assign(tile, { card, words: null });
    tiles.set(key, tile);
    earlier.delete(key);
  }
  earlier.forEach(scrolling.forget);
  flip.disabled = !cards.some((card) => card.back);
  if (flip.disabled) flip.checked = false;
  resize();
  // A card whose title is edited has a new id, and takes the old one's place.
  filter([...tiles.values()].includes(viewed) ? viewed : [...tiles.values()][viewedPlace]);
  if (toOpen && tiles.has(`${toOpen} 1`) && !list.hidden) showCard(toOpen);
  if (tiles.size) toOpen = null;
  if (hadFocus) current?.firstChild.focus({ preventScroll: true });
  if (changed.length && changed.length <= FEW_EDITS) pointOut(changed);
}

export function showDecks(titles) {
  decks.hidden = titles.length < 1;
  if (!isNew(decks, titles) || (!titles.length && !tiles.size)) return;
  const option = ([value, title]) => make("option", { value, selected: value === remembered().get("deck") }, title);
  decks.replaceChildren(...[["", "All decks"], ...titles].map(option));
  filter();
}

export function showCard(id) {
  const tile = tiles.get(`${id} 1`);
  if (!tile) return;
  if (tile.hidden) clearFilter();
  moveTo(tile);
  enlarge(tile);
}

function clearFilter() {
  search.value = decks.value = "";
  filterAndRemember();
}

function filterAndRemember() {
  remember({ search: search.value, deck: decks.value });
  filter();
}

export function zoomCards(scale) {
  pixelsPerMm = scale;
  list.style.setProperty("--scale", `${scale}px`);
  drawNear();
}

export function focusCards() {
  if (current) moveTo(current);
}

function makeTile(card) {
  const tile = make("li", { onanimationend: () => tile.classList.remove("fresh") });
  tile.dataset.id = card.id;
  scrolling.watch(tile);
  return tile;
}

function resize() {
  for (const tile of tiles.values()) {
    const shape = [sizeOf(tile.card, flip.checked), bleedOf(tile.card)];
    if (isNew(tile, shape)) setSize(tile, ...shape);
  }
}

// The card of that very title comes first, then those whose titles hold the words.
function rankOf({ id, number, title }, terms) {
  const [name, whole] = [folded(title), terms.join(" ")];
  if ([name, id, folded(number)].includes(whole)) return 0;
  return name.startsWith(whole) ? 1 : terms.every((term) => name.includes(term)) ? 2 : 3;
}

function filter(viewed = viewedTile()) {
  const terms = folded(search.value).split(/\s+/).filter(Boolean);
  for (const tile of tiles.values()) {
    const { id, number, title, words } = tile.card;
    if (terms.length) tile.words ??= folded(`${id} ${number} ${title} ${words}`);
    const matches = terms.every((term) => tile.words.includes(term)) && ["", tile.card.deck].includes(decks.value);
    tile.hidden = !matches && tile !== viewed;
    tile.rank = terms.length && matches ? rankOf(tile.card, terms) : 3;
  }
  const place = terms.length ? 0 : found.indexOf(current);
  const ranked = [...tiles.values()].sort((a, b) => a.rank - b.rank);
  setChildren(list, ranked);
  found = ranked.filter((tile) => !tile.hidden);
  if (terms.length && document.activeElement === search) makeCurrent(found[0]);
  if (!found.includes(current)) makeCurrent(found[place] ?? found[0]);
  const firsts = (some) => some.map((tile) => tile.card).filter((card) => card.part === 1);
  const all = firsts([...tiles.values()]);
  const copies = all.reduce((sum, card) => sum + card.count, 0);
  const tally = terms.length || decks.value
    ? `${firsts(found).length.toLocaleString("en")} of ${counted(all.length, "card")}`
    : counted(all.length, "card") + (copies === all.length ? "" : `, ${counted(copies, "copy", "copies")}`);
  setText(byId("tally"), tally);
  list.dataset.found = found.length;
  list.dispatchEvent(new Event("filtered"));
  drawNear();
  updateViewer(found, viewed);
}

function drawNear() {
  scrolling.near.forEach(draw);
}

function draw(tile) {
  if (!tile.firstChild) {
    const lines = ["caption", "facts"].map((className) => make("span", { className }));
    tile.append(make("button", { tabIndex: -1, onclick: () => enlarge(tile) }, makeFace(), ...lines));
  }
  const { card } = tile;
  const [face, caption, facts] = tile.firstChild.children;
  const points = sideOf(card, flip.checked)?.points;
  drawFace(face, card, flip.checked, pixelsPerMm);
  tile.classList.toggle("failed", card.failed);
  if (!isNew(caption, [card, points])) return;
  const span = (className, text) => make("span", { className }, text);
  caption.replaceChildren(span("name", nameOf(card)), span("copies", card.count > 1 && `×${card.count}`));
  facts.replaceChildren();
  if (card.failed) facts.append(span("fault", card.front ? "Error: last good render" : "Error"));
  else if (points) facts.append(span("points", `Text ${rounded(points)} pt`));
  if (!card.failed && points && isTight(card, points)) facts.append(span("tight", "tight"));
  tile.firstChild.ariaLabel = [nameOf(card), ...[...facts.children].map((fact) => fact.textContent)].join(", ");
}

function makeCurrent(tile) {
  if (current) current.firstChild.tabIndex = -1;
  current = tile;
  if (!tile) return;
  draw(tile);
  tile.firstChild.tabIndex = 0;
}

function moveTo(tile) {
  makeCurrent(tile);
  tile.firstChild.focus({ preventScroll: true });
  tile.scrollIntoView({ block: "nearest" });
}

function enlarge(tile) {
  makeCurrent(tile);
  openViewer(found, tile, flip.checked, (viewed) => {
    moveTo(viewed);
    if (tiles.size > listed.length) showCards(listed);
  });
}

function pointOut(changed) {
  changed.forEach((tile) => tile.classList.add("fresh"));
  const [tile] = changed;
  const [box, stage] = [tile, byId("stage")].map((element) => element.getBoundingClientRect());
  edited.hidden = list.hidden || Boolean(viewedTile()) || (!tile.hidden && box.bottom > stage.top && box.top < stage.bottom);
  edited.textContent = `Show the change to ${nameOf(tile.card)}`;
  edited.onclick = () => {
    if (tile.hidden) clearFilter();
    byId("tab-cards").click();
    if (tile.isConnected) moveTo(tile);
    edited.hidden = true;
  };
  hideEdited();
}

// The nearest tile in the row above or below.
function inNextRow(direction) {
  const from = current.getBoundingClientRect();
  const distance = (tile) => Math.abs(tile.getBoundingClientRect().left - from.left);
  const row = [];
  for (let at = found.indexOf(current) + direction; found[at]; at += direction) {
    if (row.length && found[at].offsetTop !== row[0].offsetTop) break;
    if (found[at].offsetTop !== current.offsetTop) row.push(found[at]);
  }
  return row.sort((a, b) => distance(a) - distance(b))[0];
}

list.addEventListener("keydown", (event) => {
  const target = {
    ArrowLeft: () => found[found.indexOf(current) - 1],
    ArrowRight: () => found[found.indexOf(current) + 1],
    ArrowUp: () => inNextRow(-1),
    ArrowDown: () => inNextRow(1),
    Home: () => found[0],
    End: () => found.at(-1),
  }[event.key];
  if (!target || event.altKey || event.metaKey) return;
  event.preventDefault();
  moveTo(target() ?? current);
});
search.addEventListener("input", () => {
  filterAndRemember();
  byId("stage").scrollTop = 0;
});
decks.addEventListener("change", filterAndRemember);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "ArrowDown") return;
  event.preventDefault();
  focusCards();
});
flip.addEventListener("change", () => {
  resize();
  drawNear();
});
