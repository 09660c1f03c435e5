"""Compares two versions in every edition that they share."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from cardgen import codes
from cardgen.checks.editions import flags_for
from cardgen.diagnostics import CardgenError, Report
from cardgen.diff.changes import Change, PlainData, changes_between, replacements
from cardgen.diff.values import with_values
from cardgen.diff.versions import GameVersion, Version, contents_with_values


def all_changes(old: Version, new: Version, every_edition: bool, report: Report) -> list[Change]:
    """Lists the changes in the edition that was loaded, then those that only other editions show.

    A change is listed once, under the first edition that has it. A note names what was not compared.
    """
    changes = [*_changes(old.contents, new.contents), *_variant_changes(old.contents, new.contents)]
    if not new.contents["variants"]:
        return changes
    if not (every_edition and isinstance(old, GameVersion) and isinstance(new, GameVersion)):
        chosen = [each["id"] for each in new.contents["variants"] if each["chosen"]]
        others = ", ".join(f"`{each['id']}`" for each in new.contents["variants"])
        message = f"Only the edition {flags_for(chosen)} was compared, and no other mix of {others}."
        hint = "To compare them all, name two games or git revisions, and no `--variant`."
        report.note(codes.EDITIONS_NOT_COMPARED, message, None, hint)
        return changes

    seen = {key for change in changes for key in _keys(change)}
    legal, legal_before = new.loaded.editions.legal, set(old.loaded.editions.legal.sets)
    skipped = []
    for variants in legal.sets:
        ordered = tuple(each["id"] for each in new.contents["variants"] if each["id"] in variants)
        if ordered == new.loaded.edition.variants == old.loaded.edition.variants:
            continue
        before = _contents(old, variants) if variants in legal_before else None
        if not (after := before and _contents(new, variants)) or not before:
            skipped.append(ordered)
            continue
        for change in _changes(before, after):
            if unseen := set(_keys(change)) - seen:
                seen |= unseen
                changes.append(replace(change, variants=ordered))
    if skipped:
        listed = ", ".join(map(flags_for, skipped[:6])) + ", …" * (len(skipped) > 6)
        message = (
            f"These editions were not compared, as one version lacks them or has errors there: {listed}."
        )
        report.note(codes.EDITIONS_NOT_COMPARED, message, None, "`cardgen show` prints an edition whole.")
    if not legal.complete:
        message = "The game has so many editions that only single variants and pairs were compared."
        report.note(codes.EDITIONS_NOT_COMPARED, message, None, "Compare another mix with `--variant`.")
    return changes


def _changes(old: PlainData, new: PlainData) -> list[Change]:
    return with_values(changes_between(old, new), old, new)


def _variant_changes(old: PlainData, new: PlainData) -> Iterator[Change]:
    before, after = ({each["id"]: each["title"] for each in side["variants"]} for side in (old, new))
    for id_, title in (before | after).items():
        if (id_ in before) != (id_ in after):
            yield Change("added" if id_ in after else "removed", "variant", id_, title, {})


def _contents(version: GameVersion, variants: frozenset[str]) -> PlainData | None:
    """Returns another edition of a version, or None if that has errors."""
    editions = version.loaded.editions
    editions.report = report = Report()
    try:
        checked = editions.of(variants)
        loaded = replace(version.loaded, edition=checked.edition, ruleset=checked.ruleset)
        contents = contents_with_values(loaded, report)
    except CardgenError:
        return None
    return None if report.failed() else contents


def _keys(change: Change) -> Iterator[Hashable]:
    """Yields what a change tells. A rule that moves has other numbers in each edition, and moves but once."""
    yield change.noun, change.id, change.kind
    for part, edits in change.parts.items() if change.kind == "changed" else ():
        for pair in replacements(edits) if part != "number" else [None]:
            yield change.noun, change.id, part, pair
