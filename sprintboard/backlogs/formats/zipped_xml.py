"""Reads the XML parts of an xlsx file, at a cost that is linear in the size of the file."""

import io
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from sprintboard.backlogs.allowance import CHARACTERS_PER_WORK, Allowance
from sprintboard.backlogs.items import MAX_BYTES
from sprintboard.errors import InvalidInput

MAX_UNZIPPED_BYTES = 8 * MAX_BYTES
_WORK_TO_OPEN = 100
_CHUNK_BYTES = 8_192
_MAX_DEPTH = 64
_OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods)",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "an Apple Numbers file",
}

Element = tuple[str, str, dict[str, str], str]
"""Its parent's name, its own, its attributes, and its text. Names have no namespace."""


class ZippedXml:
    def __init__(self, content: bytes, allowance: Allowance) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._allowance = allowance
        self.parts = set(self._archive.namelist())
        self._check_kind_and_size()

    def elements(self, part: str) -> Iterator[Element]:
        """Each as it ends, so after those inside it."""
        self._allowance.charge(_WORK_TO_OPEN)
        parser, size = _Parser(), _CHUNK_BYTES
        with self._archive.open(part) as file:
            while size:
                chunk = file.read(size)
                ended = parser.feed(chunk)
                self._allowance.charge(len(ended) + len(chunk) // CHARACTERS_PER_WORK)
                yield from ended
                # An unfinished tag is scanned again with each chunk, so a long one is read in larger chunks.
                size = _CHUNK_BYTES if ended and chunk else 2 * len(chunk)

    def _check_kind_and_size(self) -> None:
        for telling_name, kind in _OTHER_ARCHIVES.items():
            if telling_name in self.parts:
                raise InvalidInput(f"The file is {kind}, which is not supported. Save it as CSV or xlsx.")
        if "[Content_Types].xml" not in self.parts:
            raise InvalidInput(
                "The file is a zip archive, which is not supported. Unpack it, and import the export."
            )
        entries = self._archive.infolist()
        if sum(entry.file_size for entry in entries) > MAX_UNZIPPED_BYTES:
            raise InvalidInput(
                f"The workbook unpacks to more than the limit of {MAX_UNZIPPED_BYTES >> 20} MB."
            )
        # The other methods cannot be unpacked a little at a time.
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise ValueError("it is not compressed as a workbook is.")


class _Parser:
    def __init__(self) -> None:
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._text: list[str] = []
        self._ended: list[Element] = []
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler, self._expat.EndElementHandler = self._start, self._end
        self._expat.CharacterDataHandler = self._text.append
        self._expat.StartDoctypeDeclHandler = self._refuse_doctype

    def feed(self, chunk: bytes) -> list[Element]:
        """Gives the elements that end in this chunk. An empty one is the end of the part."""
        self._ended = []
        self._expat.Parse(chunk, not chunk)
        return self._ended

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MAX_DEPTH:
            raise ValueError("its XML is nested too deeply.")
        self._open.append((name.rpartition(":")[2], attributes))
        self._text.clear()

    def _end(self, name: str) -> None:
        own_name, attributes = self._open.pop()
        self._ended.append((self._open[-1][0], own_name, attributes, "".join(self._text)))
        self._text.clear()

    def _refuse_doctype(self, *details: object) -> None:
        raise ValueError("its XML has a DOCTYPE.")
