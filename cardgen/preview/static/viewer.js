// One card, as large as the window allows, beside its fields and its own diagnostics.
import { remember } from "./address.js";
import { attachBoxes, showBoxes } from "./boxes.js";
import { itemOf } from "./diagnostics.js";
import { byId, counted, isNew, isTyping, setText } from "./dom.js";
import { hasUnsavedEdit, openEditor } from "./editor.js";
import { bleedOf, drawFace, isTight, makeFace, nameOf, rounded, sideOf, sizeOf } from "./faces.js";

const MARGIN = 20;
const [dialog, stage] = ["viewer", "viewer-stage"].map(byId);
const face = stage.appendChild(makeFace());
let tiles = [];
let place = 0;
let flipped = false;
let diagnostics = [];
attachBoxes(face);

export const viewedTile = () => (dialog.open ? tiles[place] : null);

export function showViewerState(state) {
  diagnostics = state.diagnostics;
  byId("boxes-chip").hidden = state.read_only;
  draw();
}

export function openViewer(among, tile, showBack, onClose) {
  [tiles, place, flipped] = [among, among.indexOf(tile), showBack];
  dialog.onclose = () => {
    remember({ card: "" });
    if (tiles[place]) onClose(tiles[place]);
  };
  dialog.showModal();
  draw();
  edit();
}

export function updateViewer(among, viewed) {
  if (!dialog.open) return;
  const same = among.indexOf(viewed);
  [tiles, place] = [among, same >= 0 ? same : Math.min(place, among.length - 1)];
  if (tiles.length) draw();
  else dialog.close();
}

export function turnViewer() {
  flipped = !flipped;
  draw();
}

function step(by) {
  place = (place + by + tiles.length) % tiles.length;
  draw();
  edit();
}

function edit() {
  const { id, title } = tiles[place].card;
  openEditor(byId("viewer-side"), { kind: "card", id, name: title || id });
}

function draw() {
  if (!dialog.open) return;
  const { card } = tiles[place];
  const size = sizeOf(card, flipped);
  const points = sideOf(card, flipped)?.points;
  const facts = [
    flipped ? "Back" : "Front",
    `${size.map(rounded).join(" × ")} mm`,
    points && `text ${rounded(points)} pt${isTight(card, points) ? " (tight)" : ""}`,
    counted(card.count, "copy", "copies"),
    card.place,
  ];
  setText(byId("viewer-title"), nameOf(card));
  setText(byId("viewer-facts"), facts.filter(Boolean).join(" · "));
  remember({ card: card.id });
  // While it is being edited, any error may be its own, whatever it points at.
  const own = diagnostics.filter((each) => each.card === card.id || (each.severity === "error" && hasUnsavedEdit()));
  byId("viewer-error").hidden = !own.length;
  if (isNew(byId("viewer-error"), own)) byId("viewer-error").replaceChildren(...own.map((each) => itemOf(each, false)));
  const room = [stage.clientWidth, stage.clientHeight];
  const scale = Math.min(...size.map((side, axis) => (room[axis] - 2 * MARGIN) / (side + 2 * bleedOf(card))));
  face.style.setProperty("--mm", `${scale}px`);
  drawFace(face, card, flipped, scale);
  showBoxes(card, flipped);
}

byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
byId("turn").onclick = turnViewer;
byId("close").onclick = () => dialog.close();
// Not on a click, which also ends a selection that was dragged out of a field.
dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !isTyping(event) && !event.altKey && !event.metaKey) step(by);
});
new ResizeObserver(draw).observe(stage);
