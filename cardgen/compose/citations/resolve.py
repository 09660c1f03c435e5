"""Turns cited numbers into links, and reports those that lead nowhere or to the wrong title."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from cardgen import codes
from cardgen.compose.citations.classify import DOUBTFUL, SURE, Citation, citations_in
from cardgen.compose.citations.cues import INDEX_LEADER
from cardgen.compose.citations.index import Index, Numbering, Words, stems_of, words_of
from cardgen.compose.citations.scan import Mention, NumberList, visible
from cardgen.diagnostics import Hint, Report, Span
from cardgen.model.citation_targets import CitationTarget
from cardgen.model.prose import Kind, Run
from cardgen.model.rule_numbers import Key, ancestors_of, key_of, order_of, shape_of
from cardgen.model.tree import Text

_NOUNS = {"rule": "rule", "base_rule": "base rule", "card": "card"}
_PLACING_BUDGET = 5_000_000  # characters walked to place diagnostics in one quoted or folded text
_ANCHOR_LINK = re.compile(r"(?<![!\\])\[(?P<label>[^\[\]]{1,300}+)\]\(#(?P<anchor>[^\s()]{1,200}+)\)")
_FEWEST_FAILURES = 5


class Resolver:
    """Resolves the citations of one text."""

    def __init__(self, text: Text, index: Index, report: Report) -> None:
        self.text, self.index, self.report = text, index, report
        self.series: dict[Kind, Numbering] = {
            "rule": index.rules,
            "base_rule": index.base_rules,
            "card": index.cards,
        }
        self.walked = 0
        self._reported: list[int] = []

    def links(self, numbers: NumberList, citation: Citation) -> list[tuple[int, int, Run]]:
        links = []
        previous: tuple[Mention, CitationTarget] | None = None
        for mention in citation.mentions:
            found = self._find(citation.kind, mention.number)
            if found:
                kind, entry = found
                typed = self.text[mention.start : mention.end]
                links.append((mention.start, mention.end, Run(kind, typed, entry.target)))
                if citation.confidence == SURE:
                    self._check_title(numbers, mention, kind, entry)
                if citation.confidence == SURE and previous and mention.closes_range:
                    self._check_range(*previous, mention, entry, kind)
            elif citation.confidence >= DOUBTFUL:
                self._reported.append(mention.start)
                self._explain(numbers, citation, mention)
            previous = (mention, found[1]) if found else None
        return links

    def with_anchor_links(self, links: list[tuple[int, int, Run]]) -> list[tuple[int, int, Run]]:
        """Adds the links to anchors. Each replaces the links of the numbers in its label."""
        shown, cut = visible(self.text), set()
        starts = [start for start, _, _ in links]
        added = []
        for link in _ANCHOR_LINK.finditer(self.text):
            start, end = link.span()
            if shown[start] != "[":
                continue
            label, anchor = re.sub(r"\\(.)|[*`]|\b_|_\b", r"\1", link["label"]), unquote(link["anchor"])
            inner = links[bisect(starts, start) : bisect(starts, end - 1)]
            if entry := self.index.at_anchor(anchor):
                added.append((start, end, Run("rule", label, entry.target)))
            else:
                added.append((start, end, inner[0][2]._replace(text=label) if inner else Run("text", label)))
                if bisect(self._reported, start) == bisect(self._reported, end - 1):
                    self._explain_anchor(anchor, self._place(*link.span("anchor")))
            cut.update(inner)
        return sorted([*added, *(link for link in links if link not in cut)])

    def _explain_anchor(self, anchor: str, span: Span) -> None:
        is_number = len(key_of(anchor)) > 1 and shape_of(anchor) in self.index.shapes
        tell = self.report.error if is_number and not self._doubt(anchor) else self.report.warning
        message = f"There is no rule {anchor}." if is_number else f"No rule has the anchor `#{anchor}`."
        tell(codes.UNKNOWN_RULE, message, span, "Link to a rule's number or title, as in `[Tolls](#6.1)`.")

    def _doubt(self, number: str) -> str | None:
        """Why a rulebook may have this rule after all, or may cite another book."""
        if not self.index.from_rulebook:
            return None
        if not self.index.has_rules:
            return "No numbered rules were found. If the book has some, state their `--numbering`."
        if self.index.is_chapter and not self.index.has_chapter_of(number):
            return "If it is in another chapter's file, check the whole folder."
        key = key_of(number)
        if not self.index.line_starts.isdisjoint([key, *(key[:size] for size in range(2, len(key)))]):
            return "A line begins with this number. If that is the rule, make the line a heading."
        if not self.index.could_have(number):
            return "This book has no numbers like it. If it is another book's, give that as `base_rules`."
        if not _failing_kinds(self.index).isdisjoint(_kinds_of(number, self.index)):
            return "Many numbers like it lead nowhere. If they are another book's, give it as `base_rules`."
        return None

    def _find(self, kind: Kind, number: str) -> tuple[Kind, CitationTarget] | None:
        if entry := self.series[kind].find(number):
            return kind, entry
        if kind == "card" or self._absent(kind, number):
            return None
        if kind == "rule" and (entry := self.index.base_rules.find(number)):
            return "base_rule", entry
        if number.isdigit() and self.index.is_card(number):
            return None
        kinds: tuple[Kind, ...] = (kind, "base_rule")
        for within in kinds:
            if entry := self.series[within].find_within(number):
                return within, entry
        return None

    def _absent(self, kind: Kind, number: str) -> CitationTarget | None:
        if kind == "base_rule":
            return None
        return (self.index.absent_cards if kind == "card" else self.index.absent_rules).find(number)

    def _place(self, start: int, end: int) -> Span:
        self.walked += start if self.text.raw else 0
        return self.text.at(start, end - start) if self.walked < _PLACING_BUDGET else self.text.span

    def _explain(self, numbers: NumberList, citation: Citation, mention: Mention) -> None:
        kind = citation.kind
        number, noun, span = mention.number, _NOUNS[kind], self._place(mention.start, mention.end)
        other: Kind = "rule" if kind == "card" else "card"
        doubt = self._doubt(number) if kind == "rule" else None
        if citation.confidence == DOUBTFUL or doubt:
            doubt = doubt or "If it is no reference, or cites another book, nothing needs to change."
            message = f"There is no {noun} {number}, which this seems to cite."
            self.report.warning(codes.UNKNOWN_RULE, message, span, self._near(numbers, kind, number), doubt)
        elif removed := self._absent(kind, number):
            self.report.error(
                codes.REMOVED_REFERENCE,
                f"{noun.capitalize()} {_named(number, removed)} is not in this edition.",
                span,
                Hint("It is defined here.", removed.span),
                "Patch this text in the same variant, or keep what it cites.",
            )
        elif mistaken := self._find(other, number):
            actual = _NOUNS[mistaken[0]]
            self.report.error(
                codes.WRONG_KIND,
                f"{number} is a {actual}, not a {noun}.",
                span,
                Hint(f"Write `{actual} {number}` if you mean {mistaken[1].title or 'it'}.", mistaken[1].span),
            )
        elif kind == "card":
            self.report.error(
                codes.UNKNOWN_CARD, f"There is no card {number}.", span, self._near(numbers, kind, number)
            )
        else:
            self.report.error(
                codes.UNKNOWN_RULE,
                f"There is no {noun} {number}.",
                span,
                self._near(numbers, kind, number),
                None
                if kind == "base_rule" and self.index.from_rulebook
                else "If it is in another book, list it under the game's `base_rules`.",
            )

    def _near(self, numbers: NumberList, kind: Kind, number: str) -> Hint | None:
        """The owner of the title beside the number, else the nearest number that exists."""
        series, key = self.series[kind] or self.index.base_rules, key_of(number)
        if kind == "card" and not self.index.cards:
            return None
        if rightful := number_for_title(numbers, series):
            entry = series.entries[rightful]
            return Hint(f"Did you mean {_named(rightful, entry)}?", entry.span)
        section, base = key[:-1], self.index.base_rules
        if kind == "rule" and base.children.get(section) and not series.children.get(section):
            series = base
        for cut in reversed(range(len(key))):
            if siblings := series.children.get(key[:cut]):
                wanted = order_of(key, series.decimal)
                place = bisect(siblings, wanted, key=lambda sibling: order_of(sibling, series.decimal))
                nearest = series.numbers[siblings[max(0, place - 1)]]
                lead = "The nearest is"
            elif parent := series.numbers.get(key[:cut]):
                nearest, lead = parent, "No rule is numbered under"
            else:
                continue
            return Hint(f"{lead} {_named(nearest, series.entries[nearest])}.", series.entries[nearest].span)
        return None

    def _check_title(self, numbers: NumberList, mention: Mention, kind: Kind, entry: CitationTarget) -> None:
        series = self.series[kind]
        if series.find(mention.number) and (rightful := number_for_title(numbers, series)):
            owner = series.entries[rightful]
            actual = f", which is {entry.title}" if entry.title else ""
            stop = "" if actual.endswith(tuple(".!?")) else "."
            self.report.warning(
                codes.TITLE_MISMATCH,
                f"{owner.title} is {_NOUNS[kind]} {rightful}, not {mention.number}{actual}{stop}",
                self._place(mention.start, mention.end),
                Hint(f"Write {rightful} if you mean this one.", owner.span),
            )

    def _check_range(
        self, first: Mention, start: CitationTarget, last: Mention, end: CitationTarget, kind: Kind
    ) -> None:
        decimal = self.series[kind].decimal
        low, high = key_of(first.number), key_of(last.number)
        in_print_order = (
            kind == "rule" and start.span.file == end.span.file and start.span[1:3] < end.span[1:3]
        )
        disputed = order_of(low, not decimal) <= order_of(high, not decimal)
        # `from 6.4 to 6.1` tells of a move, and `6.4 - 6.1` may be two remarks.
        spelled = self.text[first.end : last.start]
        if (
            order_of(low, decimal) <= order_of(high, decimal)
            or (disputed and in_print_order)
            or re.search(r"\w", spelled)
        ):
            return
        self.report.error(
            codes.BACKWARDS_RANGE,
            f"The range from {first.number} to {last.number} runs backwards.",
            self._place(first.start, last.end),
            f"Put {last.number} first.",
            "If the numbers sort as decimals, say so with `numbering: decimal`."
            if disputed and not decimal
            else None,
        )


def _kinds_of(number: str, index: Index) -> list[str]:
    """The groups that a cited number counts in: its shape, and its chapter if the book lacks that."""
    return [shape_of(number)] + [f"chapter {key_of(number)[0]}"] * (not index.has_chapter_of(number))


@lru_cache(maxsize=1)
def _failing_kinds(index: Index) -> frozenset[str]:
    """The groups in which over a third of the cited numbers do not exist: too many to be slips."""
    cited: dict[str, set[str]] = defaultdict(set)
    for text in index.texts:
        for _, citation in citations_in(text, index):
            is_sure = citation.kind == "rule" and citation.confidence == SURE
            for mention in citation.mentions if is_sure else ():
                for kind in _kinds_of(mention.number, index):
                    cited[kind].add(mention.number)
    unknown = {
        kind: sum(not (index.is_rule(number) or index.rules.find_within(number)) for number in numbers)
        for kind, numbers in cited.items()
    }
    return frozenset(
        k for k, count in unknown.items() if count >= _FEWEST_FAILURES and count * 3 > len(cited[k])
    )


def _named(number: str, entry: CitationTarget) -> str:
    return f"{number} ({entry.title})" if entry.title else number


_LONGEST = 8
_BEFORE = re.compile(r"[\"”'’]? ?[(\[](?:see )?(?:(?:base )?rule |section |card #?|§ ?)?$", re.IGNORECASE)
_AFTER = re.compile(
    r"[,:]? [\"“](?P<quoted>[^\"”]+)[\"”]| \((?P<bracketed>[^()]+)\)"
    r"|,? (?P<bare>[A-Z][^.,;:()\[\]\n]*+)[.;)\]]"
)


def number_for_title(numbers: NumberList, series: Numbering) -> str | None:
    """The number whose title stands beside the numbers, where the numbers's own does not fit it."""
    if len(numbers.mentions) > 1 or INDEX_LEADER.search(numbers.before[-20:]):
        return None
    cited = key_of(numbers.mentions[0].number)
    for title in _titles_beside(numbers, series):
        owners = series.titled[title]
        if not _fits(title, owners[:50], cited, series):
            return max(owners[:50], key=lambda owner: key_of(owner)[:-1] == cited[:-1])
    return None


def _titles_beside(numbers: NumberList, series: Numbering) -> Iterator[Words]:
    if after := _AFTER.match(numbers.after):
        title = after["quoted"] or after["bracketed"] or after["bare"]
        if not title[0].islower() and words_of(title) in series.titled:
            yield words_of(title)
            return
    if numbers.after[:1] in (")", "]") and (bracket := _BEFORE.search(numbers.before)):
        words = re.split(r"[.!?:;()\n]", numbers.before[: bracket.start()])[-1].split()
        for start in range(max(0, len(words) - _LONGEST), len(words)):
            title = " ".join(words[start:])
            if title.lstrip("\"“'‘")[:1].isupper() and words_of(title) in series.titled:
                # `Movement` is not the title that `each Naval Movement (9.1)` cites.
                if start < 2 or not (words[start - 1].istitle() and words[start - 1].isalpha()):
                    yield words_of(title)
                return


def _fits(title: Words, owners: list[str], cited: Key, series: Numbering) -> bool:
    if cited not in series.numbers:
        return False
    keys = [key_of(owner) for owner in owners]
    if any(_lies_in(cited, key) or _lies_in(key, cited) for key in keys):
        return True
    entry = series.entries[series.numbers[cited]]
    own, stems = stems_of(words_of(entry.title)), stems_of(title)
    if own and (stems <= own or own <= stems):
        return True
    return stems <= series.subjects_of(cited)  # a rule may be cited for what it says on the subject


def _lies_in(key: Key, other: Key) -> bool:
    return key == other or other in ancestors_of(key, decimal=True)
