// The boxes of a layout, over the enlarged card: drag one, or a corner of it, or use the arrow keys.
import { byId, debounced, isNew, make, withCode } from "./dom.js";
import { oneAtATime, send } from "./server.js";

const STEP = 0.5; // millimetres
const SMALLEST = 1;
const [toggle, chooser, note] = ["show-boxes", "box-name", "boxes-note"].map(byId);
const corners = [[0, 1], [2, 1], [0, 3], [2, 3]]; // which sides of the area each handle moves
const handles = corners.map((sides, place) => make("span", { className: `handle corner-${place}`, sides }));
const picked = make("div", { id: "picked-box", tabIndex: 0, role: "group" }, ...handles);
const layer = make("div", { id: "boxes", hidden: true });
let card = null;
let shown = null; // the server's answer. A box that has been moved since has its new area in `moved`.
let moving = false;

const pickedBox = () => shown?.boxes?.find((box) => box.name === chooser.value);
const areaOf = (box) => box.moved ?? box.area;
const unwritten = () => shown?.boxes?.find((box) => `${areaOf(box)}` !== `${box.area}`);

export function attachBoxes(face) {
  face.append(layer);
}

export function showBoxes(next, flipped) {
  card = flipped ? null : next;
  if (isNew(layer, [toggle.checked, card?.id, card?.front?.key])) update();
}

// Writes the moves, then asks for the boxes. The server answers after a render, and moves may go on meanwhile.
const update = oneAtATime(async () => {
  let refusal;
  for (let box; !moving && (box = unwritten()); ) {
    box.area = box.moved;
    const { version, reason } = await send("/api/edit/box", { card: shown.card, box: box.name, area: box.area, version: shown.version });
    shown.version = version ?? shown.version;
    refusal ??= reason;
  }
  const asked = toggle.checked && card && { card: card.id };
  const answer = asked ? { ...asked, ...(await send("/api/boxes", asked)) } : null;
  if (!moving && !unwritten()) show(answer);
  if (refusal) say(refusal);
});

function show(answer) {
  shown = answer;
  const boxes = shown?.boxes ?? [];
  const name = chooser.value;
  if (isNew(chooser, boxes.map((box) => box.name))) {
    chooser.replaceChildren(...boxes.map((box) => make("option", {}, box.name)));
    chooser.value = [name, "title", boxes[0]?.name].find((each) => boxes.some((box) => box.name === each)) ?? "";
  }
  layer.hidden = chooser.hidden = !boxes.length;
  byId("box-tools").hidden = !shown;
  say(shown?.locked ?? shown?.reason ?? "Drag a box or its corners. Arrow keys move it; with Shift they resize it.");
  for (const outline of layer.querySelectorAll(".box")) outline.remove();
  layer.prepend(...boxes.map((box) => placed(make("div", { className: "box" }), box.area)));
  if (!picked.isConnected) layer.append(picked);
  pick(chooser.value);
}

const say = (text) => note.replaceChildren(...withCode(text));

function placed(element, [left, top, right, bottom]) {
  const lengths = { left, top, width: right - left, height: bottom - top };
  for (const [name, length] of Object.entries(lengths)) element.style[name] = `calc(${length} * var(--mm))`;
  return element;
}

function pick(name) {
  chooser.value = name;
  picked.ariaLabel = `The box ${name}`;
  if (pickedBox()) placed(picked, areaOf(pickedBox()));
}

function change(from, sides, by) {
  const next = from.map((side, place) => side + (sides.includes(place) ? by[place % 2] : 0));
  if (next[2] - next[0] >= SMALLEST && next[3] - next[1] >= SMALLEST) placed(picked, (pickedBox().moved = next));
}

function endMove() {
  moving = false;
  update();
}

const endMoveSoon = debounced(() => layer.onpointermove || endMove(), 500);

layer.addEventListener("pointerdown", (event) => {
  if (layer.onpointermove) return;
  const frame = layer.getBoundingClientRect();
  const scale = frame.width / card.size[0];
  const [x, y] = [(event.clientX - frame.left) / scale, (event.clientY - frame.top) / scale];
  const size = ({ area: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const under = shown.boxes.filter(({ area: [left, top, right, bottom] }) => left <= x && x <= right && top <= y && y <= bottom);
  const smallest = under.sort((a, b) => size(a) - size(b))[0];
  if (!picked.contains(event.target) && smallest) pick(smallest.name);
  const [from, sides] = [areaOf(pickedBox()), event.target.sides ?? [0, 1, 2, 3]];
  const steps = (pixels) => Math.round(pixels / scale / STEP) * STEP;
  event.preventDefault();
  moving = true;
  picked.focus({ preventScroll: true });
  layer.setPointerCapture(event.pointerId);
  layer.onpointermove = (move) => change(from, sides, [move.clientX - event.clientX, move.clientY - event.clientY].map(steps));
  layer.onlostpointercapture = () => {
    layer.onpointermove = layer.onlostpointercapture = null;
    // A click that moves nothing picks the box that lies within the picked one.
    if (`${from}` === `${areaOf(pickedBox())}` && smallest && !event.target.sides) pick(smallest.name);
    endMove();
  };
});
picked.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] }[event.key];
  if (!by) return;
  event.preventDefault();
  event.stopPropagation();
  moving = true;
  change(areaOf(pickedBox()), event.shiftKey ? [2, 3] : [0, 1, 2, 3], by);
  endMoveSoon();
});
chooser.onchange = () => pick(chooser.value);
toggle.onchange = () => showBoxes(card, !card);
