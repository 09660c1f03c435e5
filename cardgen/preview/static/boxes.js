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
let shown = null; // the server's answer
let area = null; // of the picked box, ahead of the server while it is being moved
let moving = false;

export function attachBoxes(face) {
  face.append(layer);
}

export function showBoxes(next, flipped) {
  card = flipped ? null : next;
  if (isNew(layer, [toggle.checked, card?.id, card?.front?.key])) load();
}

const load = oneAtATime(async () => {
  const answer = toggle.checked && card ? await send("/api/boxes", { card: card.id }) : null;
  if (moving) return;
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
});

const say = (text) => note.replaceChildren(...withCode(text));

function placed(element, [left, top, right, bottom]) {
  const lengths = { left, top, width: right - left, height: bottom - top };
  for (const [name, length] of Object.entries(lengths)) element.style[name] = `calc(${length} * var(--mm))`;
  return element;
}

function pick(name) {
  chooser.value = name;
  area = shown?.boxes?.find((box) => box.name === name)?.area ?? null;
  picked.ariaLabel = `The box ${name}`;
  if (area) placed(picked, area);
}

function change(from, sides, by) {
  const next = from.map((side, place) => side + (sides.includes(place) ? by[place % 2] : 0));
  if (next[2] - next[0] >= SMALLEST && next[3] - next[1] >= SMALLEST) placed(picked, (area = next));
}

async function write() {
  const before = shown.boxes.find((box) => box.name === chooser.value).area;
  const body = { card: card.id, box: chooser.value, area, version: shown.version };
  const answer = `${before}` === `${area}` ? {} : await send("/api/edit/box", body);
  moving = false;
  await load();
  if (answer.reason) say(answer.reason);
}

const writeSoon = debounced(write, 500);

layer.addEventListener("pointerdown", (event) => {
  if (moving) return;
  const frame = layer.getBoundingClientRect();
  const scale = frame.width / card.size[0];
  const [x, y] = [(event.clientX - frame.left) / scale, (event.clientY - frame.top) / scale];
  const size = ({ area: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const under = shown.boxes.filter(({ area: [left, top, right, bottom] }) => left <= x && x <= right && top <= y && y <= bottom);
  const smallest = under.sort((a, b) => size(a) - size(b))[0];
  if (!picked.contains(event.target) && smallest) pick(smallest.name);
  const [from, sides] = [area, event.target.sides ?? [0, 1, 2, 3]];
  const steps = (pixels) => Math.round(pixels / scale / STEP) * STEP;
  event.preventDefault();
  moving = true;
  picked.focus({ preventScroll: true });
  layer.setPointerCapture(event.pointerId);
  layer.onpointermove = (move) => change(from, sides, [move.clientX - event.clientX, move.clientY - event.clientY].map(steps));
  layer.onlostpointercapture = () => {
    layer.onpointermove = layer.onlostpointercapture = null;
    // A click that moves nothing picks the box that lies within the picked one.
    if (`${from}` === `${area}` && smallest && !event.target.sides) pick(smallest.name);
    write();
  };
});
picked.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] }[event.key];
  if (!by) return;
  event.preventDefault();
  event.stopPropagation();
  moving = true;
  change(area, event.shiftKey ? [2, 3] : [0, 1, 2, 3], by);
  writeSoon();
});
chooser.onchange = () => pick(chooser.value);
toggle.onchange = () => showBoxes(card, !card);
