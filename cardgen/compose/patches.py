"""Applies patches to a game's tree. Whatever no patch touches is shared, and never copied."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cardgen import codes
from cardgen.compose.generated_cards import generates_cards, with_generated_cards
from cardgen.compose.patch_paths import FixedTarget, MissingTarget, PatchTarget, locate
from cardgen.compose.variants import Variants, in_order, with_required_variants
from cardgen.diagnostics import Hint, Report
from cardgen.model.binding import Binder
from cardgen.model.game import Card, Deck, Game, GameDefinition, Patch, Rule
from cardgen.model.tree import Map, Node, Seq, Text

# These stand for a variant's id beside the game's own patches.
_OWN, _CONDITIONAL = "", "?"


class _LocatedPatch(NamedTuple):
    """A patch, its variant, and the place that it changes."""

    variant: str
    patch: Patch
    target: PatchTarget


class PatchedGame(NamedTuple):
    """A game with its own `patches` applied. `replaced` has what each of them took the place of."""

    game: Game
    replaced: list[tuple[Patch, Node]]


def with_own_patches(game: Game, report: Report) -> PatchedGame:
    """Applies a game's own patches. Those that depend on the edition stay in its `patches`."""
    if not game.definition.patches:
        return PatchedGame(game, [])
    patcher, left = _Patcher(game.definition.source, {}, report), []
    for patch in (patch for patch in game.definition.patches if _well_formed(patch, report)):
        if patch.when or patch.unless or not patcher.apply(_OWN, patch, generates_cards(patcher.tree)):
            left.append(patch)
    definition = Binder(report).bind(GameDefinition, patcher.tree, game.files[0].name)
    replaced = [(patch, target.node) for _, patch, target in patcher.applied if target.node is not None]
    return PatchedGame(replace(game, definition=replace(definition, patches=tuple(left))), replaced)


def edition_tree(game: GameDefinition, variants: Variants, chosen: frozenset[str], report: Report) -> Map:
    """Returns the tree with the chosen variants' patches applied in order, and its cards generated.

    A patch may change what cards are generated from, or one generated card. So those that find no target
    are tried again once the cards are there.
    """
    patcher = _Patcher(game.source, variants, report)
    waiting = [(_OWN, patch) for patch in game.patches if not (patch.when or patch.unless)]
    patches = [(name, patch) for name in in_order(variants, chosen) for patch in variants[name].patches]
    patches += [(_CONDITIONAL, patch) for patch in game.patches if patch.when or patch.unless]
    for name, patch in patches:
        applies = patch.holds_in(chosen) and _well_formed(patch, report)
        if applies and not patcher.apply(name, patch, may_wait=generates_cards(patcher.tree)):
            waiting.append((name, patch))
    patcher.tree = with_generated_cards(patcher.tree, report)
    for name, patch in waiting:
        patcher.apply(name, patch, may_wait=False)
    return patcher.tree


class _Patcher:
    """Applies patches one by one, and reports those that collide or have no target."""

    def __init__(self, tree: Map, variants: Variants, report: Report) -> None:
        self.tree = self.original = tree
        self.variants, self.report = variants, report
        self.applied: list[_LocatedPatch] = []

    def apply(self, variant: str, patch: Patch, may_wait: bool) -> bool:
        """Returns False if the patch has no target yet, and may wait for one."""
        try:
            located = _LocatedPatch(variant, patch, locate(self.tree, patch, in_variant=variant != _OWN))
            if not _collides(located, self.applied, self.variants, self.report):
                self.tree = _applied(self.tree, located, self.report)
                self.applied.append(located)
        except FixedTarget as error:
            message = f"A patch cannot change `{error.key}`."
            self.report.error(codes.PATCH_TARGET, message, patch.path.span, error.hint)
        except MissingTarget as error:
            if may_wait:
                return False
            if not self._target_removed_by_another(variant, patch):
                message = f"The patch `{patch.path}` has no target: there is no `{error.missing}`."
                hint = error.hint or "To add something new, use `insert:` with a path such as `cards.name`."
                self.report.error(codes.PATCH_TARGET, message, patch.path.span, hint)
        return True

    def _target_removed_by_another(self, variant: str, patch: Patch) -> bool:
        with suppress(MissingTarget, FixedTarget):
            located = _LocatedPatch(variant, patch, locate(self.original, patch))
            return _collides(located, self.applied, self.variants, self.report)
        return False


def _well_formed(patch: Patch, report: Report) -> bool:
    given = {key for key in ("set", "replace", "remove", "insert", "before", "after") if getattr(patch, key)}
    given |= {key.rstrip("_") for key in ("to", "with_") if getattr(patch, key) is not None}
    shapes = [{"set", "to"}, {"replace", "with"}, {"remove"}, {"insert", "with"}]
    if given in shapes or given in ({"insert", "with", "before"}, {"insert", "with", "after"}):
        return True
    hint = "Write `set` and `to`; `replace` and `with`; `remove`; or `insert`, `with` and perhaps `after`."
    report.error(codes.BAD_PATCH, "The keys of this patch do not go together.", patch.span, hint)
    return False


def _collides(
    located: _LocatedPatch, earlier: Sequence[_LocatedPatch], variants: Variants, report: Report
) -> bool:
    for other in earlier:
        if not variants.keys() >= {located.variant, other.variant}:
            continue  # the game's own patches have a fixed turn
        if other.variant == located.variant or not other.target.overlaps(located.target):
            continue
        foreseen = other.variant in located.patch.when or located.variant in other.patch.when
        if not foreseen and other.variant not in with_required_variants(
            variants, [located.variant], ordering=True
        ):
            report.error(
                codes.PATCH_COLLISION,
                f"`{located.variant}` and `{other.variant}` both change `{located.patch.path}`.",
                located.patch.path.span,
                Hint("The other patch is here.", other.patch.path.span),
                f"Give `{located.variant}` either `after: [{other.variant}]` "
                f"or `excludes: [{other.variant}]`.",
            )
            return True
    return False


def _applied(tree: Map, located: _LocatedPatch, report: Report) -> Map:
    _, patch, target = located
    if patch.insert and target.node is not None:
        hint = Hint("It is here. To change it, use `replace:` or `set:`.", target.node.span)
        report.error(codes.DUPLICATE_ID, f"`{patch.path}` exists already.", patch.path.span, hint)
        return tree
    content = patch.to if patch.set else patch.with_
    if target.kind is Deck and isinstance(content, Map) and "include" in content:
        raise FixedTarget("include")
    if target.kind in (Card, Rule) and isinstance(content, Map):
        content = Map([*content.items(), ("id", Text(target.names[-1], patch.path.span))], content.span)
    edited = _edited(tree, target.steps, content, patch)
    assert isinstance(edited, Map)
    return edited


def _edited(node: Node | None, steps: Sequence[str | int], content: Node | None, patch: Patch) -> Node:
    step, deeper = steps[0], steps[1:]
    if isinstance(step, int):
        items = Seq(node, node.span) if isinstance(node, Seq) else Seq(span=patch.span)
        if deeper:
            items[step] = _edited(items[step], deeper, content, patch)
        else:
            items[step : step + (not patch.insert)] = [] if content is None else [content]
        return items
    entries = Map(node.items(), node.span) if isinstance(node, Map) else Map(span=patch.span)
    key = Text(step, patch.path.span, "")
    if deeper:
        entries[key] = _edited(entries.get(step), deeper, content, patch)
    elif content is None:
        del entries[key]
    elif neighbour := patch.before or patch.after:
        if neighbour not in entries:
            raise MissingTarget(neighbour, list(entries))
        pairs = list(entries.items())
        pairs.insert(list(entries).index(neighbour) + bool(patch.after), (key, content))
        return Map(pairs, entries.span)
    else:
        entries[key] = content
    return entries
