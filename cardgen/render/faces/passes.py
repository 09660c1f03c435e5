"""Laying a group of faces out until each has settled. Only those that must change are laid out again."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cardgen import codes, limits
from cardgen.diagnostics import failure
from cardgen.render.faces import fitting, fragments, wrapping
from cardgen.render.faces.boxes import Box
from cardgen.render.faces.fitting import Fit, Setting
from cardgen.render.faces.galley import WHOLE_FACE, Galley
from cardgen.render.faces.inspection import Inspection
from cardgen.render.faces.records import Design, scale_of
from cardgen.render.line_ends import mend_line_ends

_PREDICTIONS = 6  # passes, after which a face that still overflows shrinks in long steps
_CROWDED = 0.09  # characters to a square millimetre, past which text will hardly fit at its full size
_WORD_END = re.compile(r"[ \n\u2e80-\ud7ff]")
_LONGEST_LINE = 50_000  # characters; Pango cannot measure much more


class Settled(NamedTuple):
    design: Design
    face: Box
    fits: list[Fit]
    inspection: Inspection


def settled(galley: Galley, designs: list[Design]) -> Iterator[Settled]:
    """Each face is yielded while the galley still holds its layout."""
    elements = {design: fragments.parsed(design.html) for design in designs}
    pending = {design: _opening_settings(design, element) for design, element in elements.items()}
    mended: set[Design] = set()
    passes = 0
    while pending:
        passes += 1
        faces = galley.lay_out([(elements[design], settings) for design, settings in pending.items()])
        again = {}
        for (design, settings), face in zip(pending.items(), faces, strict=True):
            if face is None:
                raise failure(
                    codes.LAYOUT_FAILED, "Nothing is drawn.", None, "Do not hide `.card` or `body`."
                )
            if design not in mended and wrapping.breaks_too_early(face):
                mend_line_ends(elements[design])  # only now, as it makes every card slower
                mended.add(design)
                again[design] = settings
                continue
            fits = fitting.fits_in(face)
            changed = _next_settings(settings, fits, design.min_text, passes > _PREDICTIONS)
            if changed == settings:
                inspection = Inspection(face)
                if not inspection.lost or WHOLE_FACE in settings or not all(f.fits for f in fits.values()):
                    yield Settled(design, face, list(fits.values()), inspection)
                    continue
                changed[WHOLE_FACE] = Setting(breaks_words=True)
            again[design] = changed
        pending = again


def _opening_settings(design: Design, face: Element) -> dict[int, Setting]:
    """Crowded text is only measured at first: wrapping it at a size that cannot fit would be wasted."""
    if (longest := max(map(len, _WORD_END.split(" ".join(face.itertext()))))) > limits.WORD_CHARACTERS:
        message = f"A word of {longest:,} characters is past the limit of {limits.WORD_CHARACTERS:,}."
        raise failure(codes.OVER_LIMIT, message, None, "Shorten it, or put spaces in it.")
    crowded = _CROWDED * design.size.width * design.size.height / scale_of(design.size) ** 2
    return {
        number: Setting(unwrapped=True)
        for number, element in fragments.fit_elements(face)
        if crowded < sum(map(len, element.itertext())) < _LONGEST_LINE
    }


def _next_settings(
    settings: dict[int, Setting], fits: dict[int, Fit], floor: float, hurry: bool
) -> dict[int, Setting]:
    if any(setting.unwrapped for setting in settings.values()):
        return {number: fits[number].first_setting(floor) for number in settings if number in fits}
    changed = dict(settings)
    for number, fit in fits.items():
        setting = settings.get(number, Setting())
        if (better := fit.next_setting(setting, floor, hurry)) != setting:
            changed[number] = better
    return changed
