"""Keeps laid-out faces between builds, in one SQLite file. Whatever goes wrong with it is only a miss."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path

from cardgen import files, limits
from cardgen.diagnostics import Diagnostic
from cardgen.render.assets import digest
from cardgen.render.faces.types import LayoutResult, TextOverflow

_TABLES = """
pragma auto_vacuum = full;
pragma synchronous = off;
drop table if exists files;  -- where version 1.0 kept its PDFs
create table if not exists batches (name text primary key, size integer, used real);
create table if not exists pdfs (name text primary key, pdf blob);
create table if not exists results (key text primary key, batch text, result blob, seal text);
create table if not exists html_keys (input text primary key, key text);
create index if not exists by_batch on results (batch);
"""
_ROW_BYTES = 500
_MOST_HTML_KEYS = 100_000
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY)


def cache_file() -> Path:
    return files.cache_folder() / "faces.sqlite"


class FaceCache:
    """Keeps each layout's result by the key of its HTML, and that key by the template's input.

    The second lookup spares filling the templates of unchanged cards, which would be a third of a rebuild.
    The PDFs of the batches in use are copied to `workspace`. `salt` covers all else that an entry depends on.
    """

    def __init__(self, workspace: Path, salt: str, fingerprint: Callable[[str], str]) -> None:
        self._workspace, self._salt, self._fingerprint = workspace, salt, fingerprint
        self._file = cache_file()

    def html_keys(self, inputs: Iterable[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        with self._opened() as database:
            for given in inputs:
                rows = database.execute("select key from html_keys where input = ?", (self._salt + given,))
                found.update((given, key) for (key,) in rows if isinstance(key, str))
        return found

    def save_html_keys(self, keys: dict[str, str]) -> None:
        with self._opened() as database:
            rows = ((self._salt + given, key) for given, key in keys.items())
            database.executemany("replace into html_keys values (?, ?)", rows)
            oldest = "delete from html_keys where rowid <= (select max(rowid) from html_keys) - ?"
            database.execute(oldest, (_MOST_HTML_KEYS,))

    def load(self, keys: Iterable[str]) -> dict[str, LayoutResult]:
        """Returns the cached results whose dependencies are unchanged."""
        found: dict[str, LayoutResult] = {}
        extracted: dict[str, bool] = {}
        with self._opened() as database:
            for key in keys:
                query = "select batch, result, seal from results where key = ?"
                row = database.execute(query, (self._salt + key,)).fetchone()
                if not row or not isinstance(row[1], bytes) or row[2] != digest(key.encode() + row[1]):
                    continue
                result = _decoded(row[1])
                if all(self._fingerprint(url) == known for url, known in result.dependencies.items()):
                    if row[0] not in extracted:
                        extracted[row[0]] = not result.batch_pdf or self._extract(database, result.batch_pdf)
                    if extracted[row[0]]:
                        found[key] = result
            database.execute("pragma busy_timeout = 100")  # not worth waiting for
            database.executemany(
                "update batches set used = ? where name = ?", [(time.time(), n) for n in extracted]
            )
        return found

    def save(self, results: dict[str, LayoutResult]) -> None:
        batches: dict[str, list[tuple[str, bytes]]] = {}
        for key, result in results.items():
            if result.cacheable:
                batches.setdefault(result.batch_pdf or key, []).append(
                    (key, json.dumps(vars(result), default=astuple).encode())
                )
        with self._opened() as database:
            for name, rows in batches.items():
                pdf = (self._workspace / f"{name}.pdf").read_bytes() if name not in results else b""
                size = len(pdf) + sum(len(result) + _ROW_BYTES for _, result in rows)
                database.execute("replace into batches values (?, ?, ?)", (name, size, time.time()))
                database.execute("replace into pdfs values (?, ?)", (name, pdf))
                sealed = [
                    (self._salt + key, name, result, digest(key.encode() + result)) for key, result in rows
                ]
                database.executemany("replace into results values (?, ?, ?, ?)", sealed)
            _trim(database)

    def _extract(self, database: sqlite3.Connection, name: str) -> bool:
        row = database.execute("select pdf from pdfs where name = ?", (name,)).fetchone()
        if not row or not isinstance(row[0], bytes) or digest(row[0]) != name:
            return False
        path = self._workspace / f"{name}.pdf"
        if not path.exists() or path.stat().st_size != len(row[0]):
            path.write_bytes(row[0])
        return True

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with closing(self._connection()) as database:
            try:
                with database:
                    yield database
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self._discard_if_damaged(error)

    def _connection(self) -> sqlite3.Connection:
        """Opens the cache's file. If that cannot be used, it opens an empty cache in memory."""
        for place in (self._file, self._file, None):
            database = None
            try:
                if place:
                    place.parent.mkdir(parents=True, exist_ok=True)
                database = sqlite3.connect(place or ":memory:", timeout=5)
                database.executescript(_TABLES)
                return database
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                if database:
                    database.close()
                self._discard_if_damaged(error)
        raise AssertionError

    def _discard_if_damaged(self, error: Exception) -> None:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _BUSY:
            with suppress(OSError):
                self._file.unlink()


def _trim(database: sqlite3.Connection) -> None:
    """Drops the batches that have gone longest unused."""
    total = 0
    for name, size in database.execute(
        "select name, cast(size as integer) from batches order by used desc"
    ).fetchall():
        total += size or 0
        if total > limits.CACHE_BYTES:
            database.execute("delete from batches where name = ?", (name,))
            database.execute("delete from pdfs where name = ?", (name,))
            database.execute("delete from results where batch = ?", (name,))


def _decoded(data: bytes) -> LayoutResult:
    fields = json.loads(data)
    result = LayoutResult(**fields)
    result.origin = (result.origin[0], result.origin[1])
    result.overflow = TextOverflow(*result.overflow) if result.overflow else None
    result.diagnostics = list(map(Diagnostic.from_stored, fields["diagnostics"]))
    return result
