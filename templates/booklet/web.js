// Search, and a card's text beside each place that names it. The page reads as well without this script.
(() => {
  const main = document.querySelector("main");
  const form = document.querySelector(".book-search");
  const [input, results] = [form.querySelector("input"), form.querySelector("ol")];
  const MOST_RESULTS = 40;

  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const spaced = (element) => {
    const copy = element.cloneNode(true);
    copy.querySelectorAll("td, th, li, p, dd, h3, br, .book-label, .rule-number").forEach((each) => each.after(" "));
    return copy.textContent.replace(/\s+/g, " ").trim();
  };

  // One entry for each rule, card, base rule and term: its anchor, its name and its text.
  function gatherEntries() {
    const entries = [];
    let rule = null;
    for (const block of main.children) {
      const own = block.querySelectorAll(".book-cards > .book-card[id], .book-entry[id]");
      for (const each of own) {
        const name = spaced(each.querySelector(".book-card-title, b"));
        entries.push({ id: each.id, name, text: spaced(each).slice(name.length) });
      }
      if (own.length) continue;
      const isHeading = block.matches(".book-heading");
      if (block.id) {
        const name = isHeading ? spaced(block) : block.querySelector(".rule-number")?.textContent;
        entries.push((rule = { id: block.id, name: name || rule?.name || "", text: "" }));
      }
      if (rule && !isHeading) rule.text += ` ${spaced(block)}`;
    }
    return entries.map((each) => ({ ...each, inName: folded(each.name), inText: folded(each.text) }));
  }

  function resultFor(entry, word) {
    const [item, link, name] = ["li", "a", "b"].map((tag) => document.createElement(tag));
    const at = entry.inText.indexOf(word);
    const start = Math.max(0, at - 40);
    link.href = `#${entry.id}`;
    name.textContent = entry.name;
    link.append(name, start ? " …" : " ");
    if (at >= 0) {
      const mark = document.createElement("mark");
      mark.textContent = entry.text.slice(at, at + word.length);
      link.append(entry.text.slice(start, at), mark, entry.text.slice(at + word.length, at + 100));
    } else {
      link.append(entry.text.slice(0, 100));
    }
    item.append(link);
    return item;
  }

  let entries;
  function search() {
    entries ??= gatherEntries();
    const words = folded(input.value).split(/\s+/).filter(Boolean);
    const named = (entry) => words.filter((word) => entry.inName.includes(word)).length;
    const found = entries
      .filter((entry) => words.every((word) => entry.inName.includes(word) || entry.inText.includes(word)))
      .sort((one, other) => named(other) - named(one));
    results.hidden = !words.length;
    results.replaceChildren(...(words.length ? found : []).slice(0, MOST_RESULTS).map((each) => resultFor(each, words[0])));
    if (words.length && !found.length) {
      results.append(Object.assign(document.createElement("li"), { textContent: form.dataset.nothing }));
    }
  }

  form.hidden = false;
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("keydown", (event) => event.key === "Enter" && results.querySelector("a")?.click());

  const preview = Object.assign(document.createElement("div"), { className: "book-preview", hidden: true });
  preview.setAttribute("role", "tooltip");
  document.body.append(preview);
  const cardLink = (event) => event.target.closest?.("main a.to-card[href]");

  function showCard(link) {
    const card = link && document.getElementById(link.getAttribute("href").slice(1));
    preview.hidden = !card;
    if (!card) return;
    preview.replaceChildren(card.cloneNode(true));
    preview.firstChild.removeAttribute("id");
    const place = link.getBoundingClientRect();
    const room = document.documentElement.clientWidth - preview.offsetWidth - 8;
    const above = place.bottom + preview.offsetHeight > innerHeight && place.top > preview.offsetHeight;
    preview.style.left = `${scrollX + Math.max(8, Math.min(place.left, room))}px`;
    preview.style.top = `${scrollY + (above ? place.top - preview.offsetHeight - 6 : place.bottom + 6)}px`;
  }

  // A finger cannot hover, so its first tap shows the card and its second follows the link.
  let [byTouch, tapped] = [false, null];
  document.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  document.addEventListener("pointerover", (event) => event.pointerType !== "touch" && showCard(cardLink(event)));
  document.addEventListener("focusin", (event) => showCard(cardLink(event)));
  document.addEventListener("click", (event) => {
    const link = cardLink(event);
    tapped = byTouch && link !== tapped ? link : null;
    if (tapped) event.preventDefault();
    showCard(tapped);
    if (event.target !== input) results.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") results.hidden = preview.hidden = true;
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
})();
