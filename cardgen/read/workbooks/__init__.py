"""Opens a workbook of any kind, and turns each way in which it can be broken into a diagnostic."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from cardgen import codes, limits
from cardgen.diagnostics import CardgenError, Span, failure
from cardgen.read.sheet import Sheet, SheetLoader
from cardgen.read.workbooks.ods import ods_sheets
from cardgen.read.workbooks.xlsx import xlsx_sheets

_DAMAGE = (
    BadZipFile,
    ExpatError,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    OverflowError,
    ValueError,
    RuntimeError,
)


def open_workbook(data: bytes, file: str) -> list[SheetLoader]:
    """Lists a workbook's sheets. Each is read once, when it is first asked for."""
    with _refusing_damage(file):
        if data.startswith(b"PK"):
            loaders = _archive_sheets(ZipFile(BytesIO(data)), file)
        elif data.startswith(b"\xd0"):
            from cardgen.read.workbooks.xls import xls_sheets

            loaders = xls_sheets(data, file)
        else:
            loaders = ods_sheets(BytesIO(data), file, None)
    return [loader._replace(load=cache(partial(_load, loader, file))) for loader in loaders]


def _load(loader: SheetLoader, file: str) -> Sheet:
    with _refusing_damage(file):
        sheet = loader.load()
    sheet.pictures = [each._replace(content=_refusing_damage(file)(each.content)) for each in sheet.pictures]
    return sheet


@contextmanager
def _refusing_damage(file: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise _unreadable(file, "is damaged, cut short or locked with a password") from None


def _archive_sheets(archive: ZipFile, file: str) -> list[SheetLoader]:
    # ZipFile never gives more of a part than its declared size.
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNPACKED_WORKBOOK_BYTES:
        most = limits.UNPACKED_WORKBOOK_BYTES // 2**20
        message = f"`{Path(file).name}` unpacks to more than the limit of {most} MiB."
        raise failure(codes.OVER_LIMIT, message, Span(file), "Save the cards' sheet alone, or as CSV.")
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise BadZipFile("other methods unpack without bound, and no spreadsheet uses them")
    names = archive.namelist()
    if "content.xml" in names:
        with archive.open("content.xml") as content:
            return ods_sheets(content, file, archive)
    if any(name.lower().endswith("workbook.xml") for name in names):
        return xlsx_sheets(archive, file)
    raise _unreadable(file, "is not an XLSX or ODS workbook")


def _unreadable(file: str, why: str) -> CardgenError:
    hint = "Open it in a spreadsheet program, and save it as XLSX, ODS or CSV with no password."
    return failure(codes.BAD_WORKBOOK, f"`{Path(file).name}` {why}.", Span(file), hint)
