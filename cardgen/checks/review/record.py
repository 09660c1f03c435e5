"""Compares a game's groups of texts with its review record."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from cardgen import codes
from cardgen.checks.editions import Editions
from cardgen.checks.review.groups import Group, Member, Words, groups_in, patch_groups
from cardgen.checks.review.lock_file import read_lock
from cardgen.diagnostics import CardgenError, Hint, Report
from cardgen.model.folder import layers
from cardgen.model.game import Game
from cardgen.read.documents import GAME_FILES

_NOUNS = {"short": "short text", "full": "full wording", "does": "script", "takes": "arguments"}


class Unreviewed(NamedTuple):
    """A group whose words are not in the record. `old` has its accepted words, or nothing if it is new."""

    group: Group
    old: dict[str, str]

    @property
    def changed(self) -> list[Member]:
        return [member for member in self.group.members if self.old.get(member.name) != member.words]

    @property
    def question(self) -> str:
        """Says what changed and asks about the rest, as in `The text of rule 2.1 changed. Is its ...?`"""
        subject, names = self.group.subject, [member.name for member in self.group.members]
        if names[0] == "original":
            happened = "has changed" if self.old else "has not been reviewed"
            return f"What {subject} replaces in the base game {happened}. Is the patch still right?"
        if not self.old:
            return f"Nobody has reviewed {subject}. Do its {_listed(names)} agree?"
        changed = [*(member.name for member in self.changed), *(n for n in self.old if n not in names)]
        if not (others := [name for name in names if name not in changed]):
            return f"The {_listed(changed)} of {subject} changed. Do they still agree?"
        verb = "Are" if len(others) > 1 or others[0] in ("arguments", "takes") else "Is"
        return f"The {_listed(changed)} of {subject} changed. {verb} its {_listed(others)} still right?"


class Record:
    """One game's part of a `review.lock`. Making one raises CardgenError if the file is damaged.

    Lone files in one folder share the file, so each has its name before its keys. What a base game has
    in its own record counts as reviewed, and is not stored again.
    """

    def __init__(self, game: Game) -> None:
        self._prefix = "" if game.files[0].name in GAME_FILES else f"{game.files[0].name}: "
        own, *bases = layers(game.folder)
        stored = read_lock(own)
        self._inherited = {
            key: words for base in reversed(bases) for key, words in (read_lock(base) or {}).items()
        }
        self._entries: dict[str, Words] = {}
        self._of_other_files: dict[str, Words] = {}
        for key, words in (stored or {}).items():
            if "".join(key.rpartition(": ")[:2]) == self._prefix:
                self._entries[key.removeprefix(self._prefix)] = words
            else:
                self._of_other_files[key] = words
        self.exists = bool(self._entries) or (stored == {} and not self._prefix)

    def unreviewed(self, groups: Iterable[Group]) -> list[Unreviewed]:
        """Words count as reviewed under any key, so a card that is only renamed or moved asks for nothing."""
        accepted = {*self._entries.values(), *self._inherited.values()}
        found: dict[Words, Unreviewed] = {}  # clauses that share a phrase are asked about once
        for group in (group for group in groups if group.words not in accepted):
            if group.words not in found or not found[group.words].old:
                found[group.words] = Unreviewed(group, self._old(group))
        return list(found.values())

    def accepting(self, groups: Iterable[Group], chosen: Collection[Group]) -> dict[str, Words]:
        """Returns the file's entries with the `chosen` groups accepted, and without those that are gone."""
        accepted = {*self._entries.values(), *(group.words for group in chosen)}
        entries = dict(self._of_other_files)
        inherited = set(self._inherited.values())
        for group in (group for group in groups if group.words not in inherited):
            if words := group.words if group.words in accepted else self._entries.get(group.key):
                entries[self._prefix + group.key] = words
        return entries

    def _old(self, group: Group) -> dict[str, str]:
        """Returns the accepted words at the group's path, from its own edition if there are any."""
        entries = self._inherited | self._entries
        others = (words for key, words in entries.items() if key.startswith(f"{group.path} (with "))
        return dict(entries.get(group.key) or entries.get(group.path) or next(others, ()))


def all_groups(editions: Editions) -> list[Group]:
    return [*groups_in(map(editions.scopes.of, editions.legal.sets)), *patch_groups(editions.scopes)]


def check_review(editions: Editions, only: frozenset[str] | None, report: Report) -> None:
    """Warns of each changed group and notes each new one, in every edition or `only` in one."""
    try:
        record = Record(editions.game)
    except CardgenError as error:
        report.extend(error.diagnostics)
        return
    if not record.exists or report.failed():  # a text with an error will be changed again
        return
    groups = all_groups(editions)
    if only is not None:
        present = {
            group.words for group in (*groups_in([editions.scopes.of(only)]), *patch_groups(editions.scopes))
        }
        groups = [group for group in groups if group.words in present]
    for each in record.unreviewed(groups):
        first = next(iter(each.changed), each.group.members[0])
        others = [m for m in reversed(each.group.members) if m not in each.changed and m.span != first.span]
        (report.warning if each.old else report.note)(
            codes.UNREVIEWED,
            each.question,
            first.span,
            *(Hint(f"Compare its {_listed([member.name])}.", member.span) for member in others[:1]),
            "`cardgen review` shows the old words. If all is well, run `cardgen review --accept`.",
        )


def _listed(names: list[str]) -> str:
    nouns = [_NOUNS.get(name, name) for name in names]
    return " and ".join(filter(None, [", ".join(nouns[:-1]), *nouns[-1:]]))
