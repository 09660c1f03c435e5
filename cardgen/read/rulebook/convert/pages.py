"""Puts the text of laid-out pages into reading order: column by column, without running heads."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from cardgen import codes
from cardgen.diagnostics import Hint, Report, Span, counted, failure
from cardgen.read.rulebook.source import BookFile, Line, ends_sentence


class Segment(NamedTuple):
    """Words that stand side by side on a page. `bold` is how many of its first characters are bold."""

    text: str
    left: float
    right: float
    baseline: float  # grows down the page
    size: float
    bold: int
    span: Span
    upright: bool = True


Row = list[Segment]
_EDGE_ROWS = 3  # at a page's top, and at its foot
_MOST_COLUMNS = 4
_PROSE = 22  # characters; a table's cells are mostly shorter, and a column's lines longer


def lines_of_pages(file: str, pages: list[list[Segment]], report: Report, slots: bool) -> BookFile:
    """Returns plain text, with `#` before headings. With `slots`, each `$` is doubled."""
    heads = _running_heads(pages)
    for texts in heads.values():
        first, last = texts[0], texts[-1]
        kind = "page number" if first.text.isdigit() else "running head"
        report.note(
            codes.LEFT_OUT,
            f"The {kind} `{first.text[:80]}` is left out ({counted(len(texts), 'page')}).",
            first.span._replace(length=len(first.text)),
            Hint("The last one is here.", last.span._replace(length=len(last.text))),
        )
    left_out = {segment for texts in heads.values() for segment in texts}
    pages = [[segment for segment in page if segment not in left_out] for page in pages]
    sizes: Counter[int] = Counter()
    for segment in (segment for page in pages for segment in page):
        sizes[round(segment.size)] += len(segment.text)
    if not sizes:
        raise failure(codes.NO_TEXT, "This file has no text but its running heads.", Span(file))
    columns: list[list[Row]] = []
    for page in pages:
        columns += map(_rows, _columns([one for one in page if one.upright], _MOST_COLUMNS))
        columns += ([[one]] for one in page if not one.upright)
    lines = _lines([rows for rows in columns if rows], sizes.most_common(1)[0][0])
    doubled = (line._replace(text=line.text.replace("$", "$$")) if slots else line for line in lines)
    return BookFile(list(doubled), False)


def _rows(segments: list[Segment]) -> list[Row]:
    rows: list[Row] = []
    for one in sorted(segments, key=lambda segment: segment.baseline):
        if rows and one.baseline - rows[-1][0].baseline < min(one.size, rows[-1][0].size) * 0.55:
            rows[-1].append(one)
        else:
            rows.append([one])
    return [sorted(row, key=lambda segment: segment.left) for row in rows]


def _running_heads(pages: list[list[Segment]]) -> dict[object, list[Segment]]:
    """Finds texts at a page's edge that come again at the same height, alike but for the page's number."""

    def likenesses(one: Segment, page: int) -> Iterator[object]:
        height = round(one.baseline / 4)
        yield height, one.text
        for number in list(re.finditer(r"(?<![0-9.])[0-9]{1,4}(?![0-9.])", one.text))[:4]:
            yield height, one.text[: number.start()], int(number[0]) - page, one.text[number.end() :]

    edges = []
    for number, page in enumerate(pages):
        rows = _rows([segment for segment in page if segment.upright])
        edges += [(number, rows[: _EDGE_ROWS + 1]), (number, rows[: -_EDGE_ROWS - 2 : -1])]
    seen: dict[object, set[int]] = defaultdict(set)
    for number, rows in edges:
        for one in (segment for row in rows for segment in row):
            for likeness in likenesses(one, number):
                seen[likeness].add(number)
    heads: dict[object, dict[Segment, None]] = defaultdict(dict)
    fewest = max(2, min(3, len(pages) - 1))
    for number, rows in edges:
        found: dict[Segment, object] = {}
        for place, row in enumerate(rows[:_EDGE_ROWS]):
            best = {one: max(likenesses(one, number), key=lambda each: len(seen[each])) for one in row}
            repeated = {one: each for one, each in best.items() if len(seen[each]) >= fewest}
            # A table's head or a bullet repeats too, but on few pages or among other text.
            if len(repeated) < len(row) or (len(row) > 3 and len(seen[best[row[0]]]) * 2 < len(pages)):
                repeated = {
                    o: e for o, e in repeated.items() if len(seen[e]) * 3 > len(pages) and o.text != "•"
                }
            if not repeated:
                break
            found |= repeated
            inner = rows[place + 1 : place + 2]
            if not inner or abs(inner[0][0].baseline - row[0].baseline) > row[0].size * 1.35:  # set apart
                for one, likeness in found.items():
                    heads[likeness][one] = None
    return {likeness: list(texts) for likeness, texts in heads.items()}


def _columns(segments: list[Segment], most: int) -> list[list[Segment]]:
    """Splits text at a gutter. Lines that cross the gutter part the page into bands, read one by one."""
    gutter = _gutter(segments) if most > 1 else None
    if gutter is None:
        return [segments]
    columns = []
    for crosses, rows in groupby(_rows(segments), lambda row: any(s.left < gutter < s.right for s in row)):
        band = [segment for row in rows for segment in row]
        left, right = [s for s in band if s.left < gutter], [s for s in band if s.left >= gutter]
        columns += [band] if crosses else [*_columns(left, most - 1), *_columns(right, most - 1)]
    return columns


def _gutter(segments: list[Segment]) -> float | None:
    """Finds a line down the page that few segments cross, with a column of text on each side of it.

    Two columns are both prose, or do not share their baselines. A table's are short and do.
    """
    starts = Counter(round(one.left) for one in segments if not re.fullmatch(r"\W*[0-9]*", one.text))
    worded = [one for one in segments if re.search(r"[^\W\d]{2}", one.text)]  # not numbers in a margin
    best, best_score = None, 0.0
    for gutter in sorted(start - 1.5 for start, _ in starts.most_common(12)):
        sides = [[s for s in worded if s.right <= gutter], [s for s in worded if s.left >= gutter]]
        left, right = ({round(one.baseline) for one in side} for side in sides)
        if len(left & right) * 3 > min(len(left), len(right)) or min(len(left), len(right)) < 6:
            sides = [[one for one in side if len(one.text) > _PROSE] for side in sides]
        if len(sides[0]) < 3 or len(sides[1]) < 2:
            continue
        top = max(min(one.baseline for one in side) for side in sides) - sides[1][0].size
        foot = min(max(one.baseline for one in side) for side in sides) + sides[1][0].size
        beside = min(len({s.baseline for s in side if top <= s.baseline <= foot}) for side in sides)
        crossing = sum(s.left < gutter < s.right and top <= s.baseline <= foot for s in segments)
        if beside >= 2 and (score := beside - crossing * 1.5) > best_score:
            best, best_score = gutter, score
    return best


def _lines(columns: list[list[Row]], body: int) -> list[Line]:
    """Writes each row as a line, with a blank one where the page shows that a paragraph ends."""
    lines: list[Line] = []
    largest = max(row[0].size for row in columns[0])
    for rows in columns:
        rights = sorted(row[-1].right for row in rows)
        edge = rights[len(rights) * 9 // 10]
        gaps = sorted(below[0].baseline - row[0].baseline for row, below in pairwise(rows))
        leading = min(gaps[len(gaps) // 4], body * 2.1) if len(gaps) > 3 else body * 1.3
        for place, row in enumerate(rows):
            above, below = rows[place - 1] if place else None, rows[place + 1 : place + 2]
            size, gap = row[0].size, row[0].baseline - above[0].baseline if above else 0
            follows = bool(above and abs(above[0].size - size) < 0.5 and gap < size * 1.6)
            is_apart = gap > leading * 1.18 * max(1, size / body)
            word = below[0][0].text.partition(" ")[0] if below else "word"
            full = len(row[-1].text) > _PROSE and row[-1].right + (len(word) + 1) * size * 0.55 > edge
            line = _line(row, full)
            last = lines[-1].text if lines else ""
            # A bold line before a dash is the start of a paragraph, and no heading.
            leads_prose = bool(below) and len(below[0][-1].text) > _PROSE and below[0][0].text[0] != "—"
            level = _level(row, body, leads_prose and (is_apart or not above or not lines[-1].full))
            level = 1 if level and not lines and size >= largest > body * 1.3 else level
            continues = follows and last.startswith("#") and not re.match(r"\W*[0-9]", line.text)
            if continues and (level or row[0].bold == len(row[0].text)) and len(last) < 100:
                lines[-1] = _appended(lines[-1], line)
                continue
            starts_column = not above and ends_sentence(last) and not line.text[0].islower()
            if lines and (is_apart or level or starts_column or last.startswith("#")):
                lines.append(Line("", line.places[:1]))
            lines.append(_marked(line, level, row[0].bold))
    return [line._replace(text=re.sub(r"\xad ?(?=.)", "", line.text).replace("\xad", "-")) for line in lines]


def _level(row: Row, body: int, opens_text: bool) -> int:
    """The level of the heading that a row is, going by its size and weight; 0 for other text."""
    text, size = " ".join(one.text for one in row), row[0].size
    is_title = len(row) <= 2 and len(text) <= 80 and not re.search(r"[.,;]$|\.{3}|^[a-z•]", text)
    if not is_title or not re.search(r"[^\W\d]{2}", row[-1].text):
        return 0
    if size > body * 1.12:
        return 2 if size > body * 1.3 else 3
    is_bold = all(one.bold == len(one.text) for one in row)
    return 4 if is_bold and opens_text and text[0].isalpha() and len(text) < 45 and text[-1] != ":" else 0


def _line(row: Row, full: bool) -> Line:
    text, places = "", []
    for place, one in enumerate(row):
        is_cell = place and one.left - row[place - 1].right > one.size * 1.5 and len(row[0].text) > 1
        text += "\t" if is_cell else " " * bool(place)
        places.append((len(text), one.span))
        text += one.text.replace("<!--", "<!‑‑")  # or the rest of the rule would pass for a comment
    return Line(text, tuple(places), full)


def _appended(line: Line, more: Line) -> Line:
    places = tuple((len(line.text) + 1 + column, span) for column, span in more.places)
    return line._replace(text=f"{line.text} {more.text}", places=line.places + places)


def _marked(line: Line, level: int, bold: int) -> Line:
    """Adds the marks of a heading, or those of a bold number and title that open a line."""
    if level:
        places = tuple((column + level + 1, span) for column, span in line.places)
        return Line(f"{'#' * level} {line.text}", places, False)
    if (
        not bold
        or not re.match(r"[\[(§ A-Z]{0,3}[0-9]", line.text)
        or re.search(r"\*|\.{3}|\xad", line.text[:bold])
    ):
        return line
    first, *others = line.places
    after = (bold + 4, first[1]._replace(column=first[1].column + bold))
    places = ((2, first[1]), after, *((column + 4, span) for column, span in others))
    return line._replace(text=f"**{line.text[:bold]}**{line.text[bold:]}", places=places)
