// What awaits review, and what awaits translation.
import { byId, counted, isNew, make, tableOf, withCode } from "./dom.js";
import { languageName } from "./options.js";
import { get } from "./server.js";

const view = byId("review");
const TAGS = { same: "span", removed: "del", added: "ins" };
const panel = (title, ...parts) => make("section", { className: "panel" }, make("h2", {}, title), ...parts);
const sentence = (text) => make("p", {}, ...withCode(text));

export async function showReview(state) {
  if (state.busy || !isNew(view, [state.run, state.game, state.render, state.failed])) return;
  const answer = await get("/api/review").catch(() => ({ reason: "cardgen serve has stopped." }));
  view.replaceChildren(...(answer.reason ? [panel("Review", sentence(answer.reason))] : [wordings(answer), translations(answer)]));
}

function wordings({ has_record: hasRecord, total, groups }) {
  const about = !hasRecord
    ? "This game keeps no record of what was reviewed. `cardgen review --accept` starts one."
    : total
      ? `${counted(total, "group")} of texts to review. When you have read them, run \`cardgen review --accept\`.`
      : "Nothing awaits review.";
  const items = groups.map(({ question, place, texts }) => {
    const lines = texts.flatMap(([name, edits]) => [
      make("dt", {}, name),
      make("dd", {}, ...edits.map(([kind, text]) => make(TAGS[kind], {}, text))),
    ]);
    return make("li", {}, make("p", {}, make("span", { className: "place" }, place), ...withCode(question)), make("dl", {}, ...lines));
  });
  return panel("Review", sentence(about), make("ul", { className: "groups" }, ...items));
}

function translations({ translations: languages }) {
  if (!languages.length) return panel("Translation", sentence("There is none yet. `cardgen translate --to de` starts one in German."));
  const rows = languages.map(({ language, done, stale, missing }) => [languageName(language), done, stale, missing]);
  const hint = sentence("Choose a language among the options, and each stale or missing text is listed as a warning.");
  return panel("Translation", tableOf(["Language", "Done", "Stale", "Missing"], rows), hint);
}
