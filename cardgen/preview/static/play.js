// Playing at a table: a position, the plays made from it, and the roll or answer that the last one needs.
// The server runs each play again from its start, so all that there is to undo or remember lies here.
import { byId, isNew, make, setText, tableOf, withCode } from "./dom.js";
import { positionForm } from "./position.js";
import { get, oneAtATime, send } from "./server.js";

const MOST_UNDOS = 200;
const [start, pick, through, note] = ["play-start", "play-pick", "play-through", "play-note"].map(byId);
let setup = null;
let key = null; // under which the browser keeps this game's table
let table = null; // { position, plays }; each play has its name, ids, state, inputs, seed and result
let earlier = [];
let wantsOdds = false;

const lastPlay = () => table.plays.at(-1);
const openPlay = () => (lastPlay() && !lastPlay().done ? lastPlay() : null);
const request = ({ ids, state, inputs, seed }) => ({ ids, state, inputs, seed });
const randomBelow = (count) => crypto.getRandomValues(new Uint32Array(1))[0] % count;
const say = (text) => note.replaceChildren(...withCode(text ?? ""));

export async function showPlay(state) {
  byId("example").dataset.allowed = !state.read_only;
  if (state.busy || !isNew(pick, [state.run, state.game, state.render, state.failed])) return;
  const answer = await get("/api/play").catch(() => ({ reason: "cardgen serve has stopped." }));
  say(answer.reason);
  if (answer.reason) return;
  setup = answer;
  const [startName, id] = [start.value, pick.value];
  start.replaceChildren(...setup.states.map(({ name }) => make("option", { selected: name === startName }, name)));
  const options = (isCard) =>
    setup.playable.filter((each) => each.is_card === isCard).map((each) => make("option", { value: each.id, selected: each.id === id }, each.name));
  const groups = [["Cards", options(true)], ["Rules", options(false)]].filter(([, some]) => some.length);
  pick.replaceChildren(...groups.map(([label, some]) => make("optgroup", { label }, ...some)));
  if (key !== `play ${state.games[state.game]}`) {
    key = `play ${state.games[state.game]}`;
    [table, earlier] = [JSON.parse(sessionStorage.getItem(key)) ?? newTable(), []];
  }
  showPicked();
  drawForm();
  await run();
}

const newTable = () => ({ position: structuredClone(setup.states[start.selectedIndex]?.state ?? {}), plays: [] });

// Every action goes through here, so that Undo can take it back.
async function act(change) {
  earlier = [...earlier.slice(1 - MOST_UNDOS), JSON.stringify(table)];
  change();
  await run();
}

async function undo() {
  if (!earlier.length) return;
  table = JSON.parse(earlier.pop());
  drawForm();
  await run();
  focusNeed();
}

const run = oneAtATime(async () => {
  const play = openPlay();
  const asked = play ? { ...request(play), odds: wantsOdds } : { ids: [], state: table.position };
  const sent = JSON.stringify(asked);
  const result = await send("/api/play", asked);
  if (play !== openPlay() || (play && sent !== JSON.stringify({ ...request(play), odds: wantsOdds }))) return;
  say(result.reason);
  if (play && !result.reason) {
    Object.assign(play, { result, done: !result.need });
    if (result.state) table.position = structuredClone(result.state);
    if (play.done) drawForm();
  } else if (play && !play.inputs.length) table.plays.pop();
  const finished = !play && lastPlay()?.result.state && JSON.stringify(lastPlay().result.state) === JSON.stringify(table.position);
  if (!result.reason) drawTable(finished ? lastPlay().result : result);
  drawPlays();
  try {
    sessionStorage.setItem(key, JSON.stringify(table));
  } catch {
    // A very long game is simply not kept over a reload.
  }
});

function drawForm() {
  const [focused, holder] = [document.activeElement?.ariaLabel, byId("position-form")];
  const hadFocus = holder.contains(document.activeElement);
  let before = JSON.stringify(table);
  const changed = (redraw) => {
    earlier.push(before);
    before = JSON.stringify(table);
    if (redraw) drawForm();
    run();
  };
  holder.replaceChildren(...positionForm(setup.form, table.position, setup.cards, changed));
  const same = hadFocus && [...holder.querySelectorAll("button, input")].find((each) => each.ariaLabel === focused);
  if (hadFocus) (same || byId("position").firstElementChild).focus();
}

function drawTable({ rows, pending }) {
  const lines = rows.map(([name, before, now]) => {
    const value = before === now ? [now] : [make("ins", {}, now), " ", make("span", { className: "was" }, `was: ${before}`)];
    return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, ...value));
  });
  byId("play-table").replaceChildren(...lines);
  byId("pending").hidden = !pending.length;
  byId("pending").querySelector("ul").replaceChildren(...pending.map((text) => make("li", {}, text)));
}

function drawPlays() {
  const plays = table.plays.filter((play) => play.result).map(({ name, result }) => {
    const steps = result.steps.map((step) => make("li", { title: step.clause }, step.text));
    const refusal = result.refused && make("p", { className: "refusal" }, "Not allowed: ", ...withCode(result.refused), " Nothing was changed.");
    return make("li", {}, make("h3", {}, name), make("ol", {}, ...steps), refusal);
  });
  byId("plays").replaceChildren(...plays);
  const need = openPlay()?.result?.need;
  if (isNew(byId("need"), [need, openPlay()?.inputs.length])) byId("need").replaceChildren(...(need ? (need.die ? rollFor(need) : answersFor(need)) : []));
  byId("need").hidden = byId("play-odds").hidden = !need;
  byId("play-odds").ariaPressed = wantsOdds;
  const odds = need && openPlay().result.odds;
  byId("odds").replaceChildren(...(odds ? [odds.reason ?? tableOf(odds.head, odds.rows)] : []));
  byId("play-form").hidden = Boolean(need);
  byId("position-form").disabled = Boolean(openPlay());
  byId("play-undo").ariaDisabled = !earlier.length;
  byId("example").hidden = !lastPlay()?.done || byId("example").dataset.allowed !== "true";
}

async function give(input) {
  const play = openPlay();
  if (!play || play.given === play.inputs.length + 1) return; // a second press, before the answer has come
  await act(() => (play.given = play.inputs.push(input)));
  delete play.given;
  focusNeed();
}

function focusNeed() {
  const first = byId("need").querySelector("input, button") ?? pick;
  first.focus();
  first.scrollIntoView({ block: "nearest" });
}

function rollFor({ die, purpose }) {
  const face = make("input", { type: "number", min: 1, max: die, required: true, id: "die-face" });
  const form = make("form", {}, make("label", { htmlFor: face.id }, "It shows"), face, make("button", { className: "primary" }, "Enter"));
  form.append(make("button", { type: "button", onclick: () => give(1 + randomBelow(die)) }, "Roll for me"));
  form.onsubmit = (event) => {
    event.preventDefault();
    give(face.valueAsNumber);
  };
  return [make("h3", {}, `Roll a d${die}${purpose ? ` for ${purpose}` : ""}.`), form];
}

function answersFor({ question, options, barred }) {
  const buttons = options.map(([id, label]) => make("button", { onclick: () => give(id) }, label));
  const reasons = [...new Set(barred)].map((reason) => make("p", { className: "aside" }, reason));
  return [make("h3", {}, question), make("div", { className: "row" }, ...buttons), ...reasons];
}

const laterIds = () => setup.order.slice(setup.order.indexOf(pick.value) + 1);

function showPicked() {
  const nameOf = (id) => setup.playable.find((each) => each.id === id).name;
  setText(byId("play-text"), setup.playable.find((each) => each.id === pick.value)?.text ?? "");
  through.replaceChildren(make("option", { value: "" }, "Nothing more"), ...laterIds().map((value) => make("option", { value }, nameOf(value))));
  through.parentNode.hidden = !laterIds().length;
}

byId("play-form").onsubmit = async (event) => {
  event.preventDefault();
  if (!setup || !pick.value || openPlay()) return;
  const ids = [pick.value, ...laterIds().slice(0, through.selectedIndex)];
  const name = [pick, ...(ids.length > 1 ? [through] : [])].map((each) => each.selectedOptions[0].text).join(", through ");
  await act(() => table.plays.push({ name, ids, state: structuredClone(table.position), inputs: [], seed: randomBelow(10000) }));
  focusNeed();
};
byId("example").onsubmit = async (event) => {
  event.preventDefault();
  const answer = await send("/api/edit/example", { ...request(lastPlay()), title: byId("example-title").value });
  byId("example-note").replaceChildren(...withCode(answer.reason ?? `Saved as the example \`${answer.id}\`. A rule prints it with \`examples: [${answer.id}]\`.`));
};
byId("play-odds").onclick = () => {
  wantsOdds = !wantsOdds;
  run();
};
byId("play-reset").onclick = start.onchange = () =>
  setup &&
  act(() => {
    table = newTable();
    drawForm();
  });
byId("play-undo").onclick = undo;
pick.onchange = showPicked;
