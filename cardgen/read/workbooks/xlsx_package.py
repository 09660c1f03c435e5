"""Finds the parts of an XLSX archive, and the links between them."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from cardgen.read.workbooks.xml_stream import Element, TreeReader, XmlWalker


class Link(NamedTuple):
    """A relationship from one part to another. `kind` is the last word of its type, such as `worksheet`."""

    kind: str
    path: str


class Package:
    """An XLSX archive. Its parts' paths are in small letters, as writers are careless of their case."""

    def __init__(self, archive: ZipFile, file: str) -> None:
        self.archive, self.file = archive, file
        self.names = {name.lower().replace("\\", "/").lstrip("/"): name for name in archive.namelist()}

    def walk(self, walker: XmlWalker, path: str) -> None:
        with self.archive.open(self.names[path]) as stream:
            walker.walk(stream)

    def content(self, path: str) -> bytes:
        """Returns a part's bytes. One that is not there is empty."""
        return self.archive.read(self.names[path]) if path in self.names else b""

    def tree(self, path: str) -> Element:
        """Reads a small part whole. One that is not there is empty."""
        reader = TreeReader(self.file)
        if path in self.names:
            self.walk(reader, path)
        return reader.root

    def links(self, path: str) -> dict[str, Link]:
        """Returns a part's links by their ids. A link to anything outside the archive has no path."""
        folder, leaf = posixpath.split(path)
        links = {}
        for element in self.tree(posixpath.join(folder, "_rels", leaf + ".rels")).descendants("Relationship"):
            given = element.attributes
            target = unquote(given.get("Target", "")).lower().replace("\\", "/")
            target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
            outside = given.get("TargetMode") == "External"
            links[given["Id"]] = Link(given["Type"].rpartition("/")[2], "" if outside else target)
        return links
