"""A table of cases, alone or in a ZIP with the files that its rows name."""

import hashlib
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from django.utils.translation import gettext as _

from common import zips
from common.errors import Refusal
from common.tables import Column, Row
from common.tables.limits import MEGABYTE
from common.tables.reading import is_packed_json
from evaluations.packs.schema import CaseBase, Material
from web.tags import some

# docs/cases.md states the same figures.
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_FILE_BYTES = 100 * MEGABYTE
MAX_FILES = 2000
MAX_OF_A_CASE = 20

FILES = Column("files", ("materials", "素材文件", "素材", "附件"), required=False)
# The second are more often a case's document than the table.
_TABLES = ((".xlsx", ".xls", ".ods", ".csv", ".tsv", ".jsonl"), (".txt", ".json"))
_TABLE_NAMES = ("cases", "用例")


class CaseUpload:
    """`table` and `name` are those of the table. Nothing is stored before `store`."""

    def __init__(self, content: bytes, name: str, known: Iterable[CaseBase] = ()) -> None:
        """A row may also name a file of the `known` cases."""
        self.table, self.name = content, name
        self._entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
        self._folder = PurePosixPath()
        if not is_packed_json(name):
            zips.refuse_other_archives(content)
        # Not by its content: a workbook is a ZIP too.
        if name.lower().endswith(".zip"):
            self._open(content)
        self._zipped: dict[str, list[PurePosixPath]] = defaultdict(list)
        for path in self._entries:
            for start in range(len(path.parts)):
                self._zipped[_key("/".join(path.parts[start:]))].append(path)
        # Otherwise a file beside the table could not be told from its namesake in a folder.
        for path in (path for path in self._entries if path.parent == self._folder):
            namesakes = self._zipped[_key(path.name)]
            namesakes[:] = [other for other in namesakes if other.parent == self._folder]
        self._known: dict[str, set[Material]] = defaultdict(set)
        for material in (material for case in known for material in case.materials):
            self._known[_key(material.name)].add(material)
        self._named: dict[PurePosixPath, Material] = {}

    def materials(self, row: Row, old: CaseBase | None) -> tuple[Material, ...]:
        """Without the column, a case keeps its files, or takes the ZIP's of the same names."""
        own = old.materials if old else ()
        names = [material.name for material in own]
        if row.has(FILES.name) or (FILES.name in row.columns and not row.table.is_json):
            names = [name for text in row.texts(FILES.name) for name in self._split(text, own)]
        if names == [m.name for m in own] and not any(_key(n) in self._zipped for n in names):
            return own
        if len(names) > MAX_OF_A_CASE:
            raise row.refusal(FILES.name, _("A case has at most %d files.") % MAX_OF_A_CASE)
        found = tuple(dict.fromkeys(self._material(row, name, own) for name in names))
        if len({_key(material.name) for material in found}) < len(found):
            raise row.refusal(FILES.name, _("Two files of this case have the same name."))
        return found

    def notes(self) -> list[str]:
        """For the preview, once every row has been read."""
        unused = sorted(str(path) for path in self._entries if path not in self._named)
        return [_("Files that no case names are left out: %s.") % some(unused)] if unused else []

    def store(self, cases: Iterable[CaseBase]) -> None:
        from django.core.files.base import ContentFile

        from audit import files

        wanted = {material.sha256 for case in cases for material in case.materials}
        for path, material in self._named.items():
            if material.sha256 in wanted:
                files.store(ContentFile(zips.read(self._archive, self._entries[path])))

    def _open(self, content: bytes) -> None:
        too_large = Refusal(
            _(
                "A ZIP has at most %(zip)d MB, and holds at most %(files)d files of %(each)d MB, "
                "%(all)d MB in all."
            )
            % {
                "zip": MAX_BYTES // MEGABYTE,
                "files": MAX_FILES,
                "each": MAX_FILE_BYTES // MEGABYTE,
                "all": MAX_UNPACKED_BYTES // MEGABYTE,
            }
        )
        if len(content) > MAX_BYTES:
            raise too_large
        with zips.refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        # macOS adds a hidden file for each.
        if len(entries := zips.files_in(self._archive)) > 2 * MAX_FILES:
            raise too_large
        self._entries = zips.by_path(entries)
        sizes = [entry.file_size for entry in self._entries.values()]
        too_much = sum(sizes) > MAX_UNPACKED_BYTES or max(sizes, default=0) > MAX_FILE_BYTES
        if too_much or len(sizes) > MAX_FILES:
            raise too_large
        table = _table_among(list(self._entries))
        self._folder = table.parent
        self.table, self.name = zips.read(self._archive, self._entries.pop(table)), table.name

    def _split(self, text: str, own: Sequence[Material]) -> list[str]:
        """A cell's names. One that holds a separator stays whole."""
        key = _key(text)
        if key in self._zipped or key in self._known or key in (_key(m.name) for m in own):
            return [text]
        for separator in (r"[\r\n]", r"[;；]", r"[,，、]", r"(?<=\.\w{3})\s|(?<=\.\w{4})\s"):
            if len(parts := re.split(separator, text)) > 1:
                return [name for part in parts for name in self._split(part.strip(), own)]
        return [text] if text else []

    def _material(self, row: Row, name: str, own: Sequence[Material]) -> Material:
        key = _key(name)
        # A path copied from the lab's computer has folders that the ZIP lacks.
        parts = key.split("/")
        ends = ("/".join(parts[start:]) for start in range(len(parts)))
        if paths := next((self._zipped[end] for end in ends if end in self._zipped), []):
            if len(paths) > 1:
                message = _("The ZIP has several files “%s”. Give the folder too.")
                raise row.refusal(FILES.name, message % name)
            return self._unpacked(row, paths[0])
        known = {m for m in own if _key(m.name) == key} or self._known.get(key, set())
        if len(known) != 1:
            message = _("There is no file “%s”. Upload a ZIP of the table and its files.")
            raise row.refusal(FILES.name, message % name)
        return next(iter(known))

    def _unpacked(self, row: Row, path: PurePosixPath) -> Material:
        if path not in self._named:
            if not (path.name.isprintable() and self._entries[path].file_size):
                message = _("The file %r is empty, or its name cannot be shown.")
                raise row.refusal(FILES.name, message % path.name)
            try:
                digest = hashlib.sha256(zips.read(self._archive, self._entries[path])).hexdigest()
            except Refusal as refusal:
                raise row.refusal(FILES.name, str(refusal)) from refusal
            self._named[path] = Material(name=path.name, sha256=digest)
        return self._named[path]


def cell_of(case: CaseBase) -> str:
    return "\n".join(material.name for material in case.materials)


def compared(cells: Mapping[str, Any], case: CaseBase) -> dict[str, Any]:
    """A case's cells, in which a file that was replaced under its name shows as a difference."""
    named = (f"{material.name} ({material.sha256[:8]})" for material in case.materials)
    return {**cells, FILES.name: " ".join(named)}


def _table_among(paths: Sequence[PurePosixPath]) -> PurePosixPath:
    for suffixes in _TABLES:
        if not (tables := [path for path in paths if path.suffix.lower() in suffixes]):
            continue
        tables = [path for path in tables if path.stem.casefold() in _TABLE_NAMES] or tables
        depth = min(len(path.parts) for path in tables)
        if len(top := [path for path in tables if len(path.parts) == depth]) > 1:
            message = _("The ZIP has several tables: %s. Name that of the cases “cases” or “用例”.")
            raise Refusal(message % some(sorted(path.name for path in top)))
        return top[0]
    raise Refusal(_("The ZIP holds no table of cases."))


def _key(name: str) -> str:
    return str(zips.path_of(name.replace("\\", "/"))).casefold()
