"""Reports spellings that a term rules out, and near misses of the game's terms."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher

from cardgen import codes
from cardgen.compose.slot_syntax import SLOT
from cardgen.diagnostics import Report, closest
from cardgen.model.edition import Edition
from cardgen.model.game import Term, all_rules
from cardgen.model.tree import Text

_NOT_PROSE = re.compile(rf"{SLOT.pattern}|<!--[^>]{{0,500}}-->|`[^`\n]{{1,200}}`|https?://\S+")
_CAPITALISED = re.compile(r"\b[A-ZÀ-ÞА-Я][\w-]*(?:[ \n][A-ZÀ-ÞА-Я][\w-]*)*")
_PARTS_OF_A_TURN = ("Phase", "Step", "Stage", "Segment")
_SMALL_PART = re.compile(rf"[ \n](?:{'|'.join(_PARTS_OF_A_TURN).lower()})\b")
# Words that stand before a family's name without naming a member: "Each Phase".
_FUNCTION_WORDS = re.compile(
    "a|an|the|this|that|these|those|each|every|any|all|no|one|per|which|its|their|your|his|her|our|next|last|"
    "first|second|third|final|same|other|another|previous|following|current|later|earlier|new|extra|in|on|at|of|"
    "by|for|to|from|after|before|during|until|and|or|if|when|see|skip|repeat|end|start|begin|game|turn",
    re.IGNORECASE,
)


def check_vocabulary(editions: Collection[Edition], report: Report) -> None:
    terms = list({id(t): t for edition in editions for t in edition.definition.terms.values()}.values())
    if not terms:
        return
    definition = next(iter(editions)).definition
    titles = [*(c.title for c in definition.cards), *(r.title for r in all_rules(definition.rules))]
    vocabulary = _Vocabulary(terms, titles)
    for text in {id(t): t for edition in editions for t in edition.usage.texts.values()}.values():
        vocabulary.check(text, report)


def _pattern_of(names: Iterable[str]) -> str:
    longest_first = sorted(set(filter(None, names)), key=len, reverse=True)
    return "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first) or "(?!)"


class _Vocabulary:
    """The game's terms, indexed for checking prose against them."""

    def __init__(self, terms: list[Term], titles: Iterable[str]) -> None:
        self.names = {str(name) for term in terms for name in (term.name, term.short, term.plural) if name}
        self.titles = set(map(str, titles))
        self.wrong = {" ".join(spelling.casefold().split()): term for term in terms for spelling in term.not_}
        self.folded = {name.casefold() for name in self.names}
        spellings = _pattern_of([*self.wrong, *self.names]) if self.wrong else "(?!)"
        self.spelling = re.compile(rf"(?<!\w)({spellings})s?(?!\w)", re.IGNORECASE)
        self.families = dict(_families(terms))
        self.by_length: dict[int, list[list[str]]] = defaultdict(list)
        for term in terms:
            self.by_length[len(term.name.split())].append(term.name.split())
        self._typos: dict[tuple[str, ...], str | None] = {}

    def check(self, text: Text, report: Report) -> None:
        prose = _NOT_PROSE.sub(lambda match: "\0" * len(match[0]), text)
        flagged: list[range] = []
        for match in self.spelling.finditer(prose):
            typed = " ".join(match[1].split())
            term = self.wrong.get(typed.casefold())
            # A spelling that differs from a right one by case alone is wrong only as listed.
            if term and (typed in term.not_ or typed.casefold() not in self.folded):
                flagged.append(range(*match.span()))
                span, hint = text.at(match.start(), len(match[1])), f"Write `{term.name}`, or use its slot."
                report.warning(codes.WRONG_SPELLING, f"This game does not say `{typed}`.", span, hint)
        for match in _CAPITALISED.finditer(prose):
            if any(match.start() < each.stop and each.start < match.end() for each in flagged):
                continue
            # Inside a sentence, `the Promotion phase` names a phase as surely as `Promotion Phase` does.
            in_sentence = re.fullmatch(r"[a-z]\s", prose[max(0, match.start() - 2) : match.start()])
            small = _SMALL_PART.match(prose, match.end()) if in_sentence else None
            end = small.end() if small else match.end()
            typed = prose[match.start() : end]
            if not re.match(r" \d", prose[end : end + 2]) and (miss := self._near_miss(typed.split())):
                start = match.start() + max(0, typed.replace("\n", " ").find(miss[0]))
                span = text.at(start, len(miss[0]))
                report.warning(codes.NEAR_MISS, f"`{miss[0]}` is none of this game's terms.", span, miss[1])

    def _near_miss(self, words: list[str]) -> tuple[str, str] | None:
        for length in self.by_length:
            for start in range(len(words) - length + 1):
                window = tuple(words[start : start + length])
                if window not in self._typos:
                    self._typos[window] = self._typo(window)
                if meant := self._typos[window]:
                    return " ".join(window), f"Did you mean `{meant}`?"
        for index, word in enumerate(word[0].upper() + word[1:] for word in words):
            members, pair = self.families.get(word), " ".join(words[max(0, index - 1) : index + 1])
            if not members or not index or _FUNCTION_WORDS.fullmatch(words[index - 1]):
                continue
            if not any(words[index - 1] in name.split() for name in members) and pair not in self.titles:
                near = closest(words[index - 1], [name.removesuffix(f" {word}") for name in members], 0.8)
                return pair, f"Did you mean `{near} {word}`?" if near else f"It has: {', '.join(members)}."
        return None

    def _typo(self, words: tuple[str, ...]) -> str | None:
        if " ".join(words).casefold() in self.folded:
            return None
        for name in self.by_length[len(words)]:
            differing = [(a, b) for a, b in zip(words, name, strict=True) if a.casefold() != b.casefold()]
            if len(differing) == 1 and _is_typo(*differing[0], alone=len(words) == 1):
                return " ".join(name)
        return None


def _is_typo(typed: str, right: str, alone: bool) -> bool:
    """Tells whether a word is a slip for another. A new ending is grammar; short words are too alike."""
    if (
        typed[0] != right[0]
        or typed.startswith(right)
        or right.startswith(typed)
        or abs(len(typed) - len(right)) > 1
    ):
        return False
    if len(right) < (7 if alone else 5) or (alone and typed[-2:] != right[-2:]):
        return False
    return sorted(typed) == sorted(right) or SequenceMatcher(None, typed, right).ratio() >= (
        0.87 if alone else 0.8
    )


def _families(terms: list[Term]) -> Iterator[tuple[str, list[str]]]:
    """Yields words such as `Phase`, whose every member is declared, with those members."""
    by_kind: dict[str, list[str]] = defaultdict(list)
    for term in terms:
        by_kind[term.kind].append(str(term.name))
    for kind, names in by_kind.items():
        for head in {name.split()[-1] for name in names if name.strip()} | {kind.capitalize()}:
            members = [name for name in names if name.endswith(f" {head}")]
            if head in _PARTS_OF_A_TURN and head.lower() == kind:
                yield head, [str(t.name) for t in terms if t.kind == kind or t.name.endswith(f" {head}")]
            elif len(members) >= 2 and (head in _PARTS_OF_A_TURN or (kind and members == names)):
                yield head, [str(t.name) for t in terms if t.name.endswith(f" {head}")]
