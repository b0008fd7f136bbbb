"""Reading a maker's MJCF or URDF, alone or in a ZIP, so that it can reach nothing outside.

MuJoCo looks on the disk for any file that it was not handed. So includes are joined here, and each
file that the model names is looked up in the archive and handed over under the name of its hash.
"""

import hashlib
import io
import posixpath
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TypeAlias

from lxml import etree

from common.errors import Refusal
from common.errors import gettext as _
from common.tables.text import member_name, respelled
from methods.robots.adapters.simulator.robots import Robot

MOST_BYTES = 100 * 2**20
MOST_UNPACKED_BYTES = 200 * 2**20
MOST_FILES = 2000
MOST_XML_BYTES = 5 * 2**20
_MOST_DOCUMENTS, _DEEPEST = 200, 10
# None of these formats can name a further file that MuJoCo would open.
_ASSETS = (".stl", ".obj", ".msh", ".png", ".ktx", ".skn", ".bin")
_FOLDERS = ("assetdir", "meshdir", "texturedir")
# For other programs, or for show. MuJoCo draws a URDF's collision shapes.
_NOT_FOR_MUJOCO = ("gazebo", "ros2_control", "transmission", "visual", "material")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

Element: TypeAlias = etree._Element


def read_model(content: bytes, name: str, *, kind: str, main: str = "", hand: str = "") -> Robot:
    """`main` is the model's file within a ZIP, and may be empty if there is one candidate."""
    reader = _Reader(_members(content, name))
    main = reader.choose(main.replace("\\", "/"))
    root = reader.flattened(main)
    return Robot(
        kind=kind,
        sha256=hashlib.sha256(content).hexdigest(),
        xml=etree.tostring(root, encoding="unicode"),
        assets=reader.assets,
        is_urdf=root.tag == "robot",
        hand=hand,
    )


def _members(content: bytes, name: str) -> dict[str, bytes]:
    if len(content) > MOST_BYTES:
        raise Refusal(_("The model is larger than %d MB.") % (MOST_BYTES >> 20))
    if not content.startswith(b"PK"):
        return {PurePosixPath(name).name: content}
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listed = archive.infolist()
            if len(listed) > MOST_FILES or sum(m.file_size for m in listed) > MOST_UNPACKED_BYTES:
                limits = {"files": MOST_FILES, "size": MOST_UNPACKED_BYTES >> 20}
                raise Refusal(
                    _("The archive holds more than %(files)d files or %(size)d MB.") % limits
                )
            # Other methods unpack without a bound on memory.
            if any(member.compress_type > zipfile.ZIP_DEFLATED for member in listed):
                raise ValueError
            members = {}
            for member in listed:
                path = posixpath.normpath(member_name(member))
                if not (member.is_dir() or path.startswith("__MACOSX/")):
                    with archive.open(member) as file:
                        members[path] = file.read(member.file_size)
            return members
    except _ZIP_FAULTS:
        raise Refusal(
            _("The archive is damaged, has a password or is not a plain ZIP. Pack it again.")
        ) from None


class _Reader:
    def __init__(self, members: dict[str, bytes]) -> None:
        self._members = members
        self._documents = self._xml_bytes = 0
        self._handed: dict[str, str] = {}
        self.assets: dict[str, bytes] = {}

    def choose(self, main: str) -> str:
        models = [
            name for name in self._members if name.lower().endswith((".xml", ".urdf", ".mjcf"))
        ]
        # A stored model may name its main file as `zipfile` spells it.
        endings = (f"/{main}", f"/{respelled(main)}")
        fitting = [name for name in models if not main or f"/{name}".endswith(endings)]
        if main in models or len(fitting) == 1:
            return main if main in models else fitting[0]
        if not models:
            raise Refusal(_("There is no .xml or .urdf file here. Expand any xacro file first."))
        raise Refusal(_("Name the model's main file, one of: %s") % ", ".join(sorted(models)[:20]))

    def flattened(self, path: str, depth: int = 0) -> Element:
        root, home = self._parsed(path, depth), posixpath.dirname(path)
        if root.tag not in ("mujoco", "robot") or (depth and root.tag == "robot"):
            raise Refusal(_("%s is neither MJCF nor URDF.") % path)
        if root.tag == "robot":
            etree.strip_elements(root, *_NOT_FOR_MUJOCO)
        origins = self._join_includes(root, path, home, depth)
        folders: dict[str, str] = {}
        stripped = False
        for compiler in root.iter("compiler"):
            folders |= {key: compiler.attrib.pop(key) for key in _FOLDERS if key in compiler.attrib}
            stripped = compiler.attrib.pop("strippath", "") == "true"
        for element in root.iter():
            if element.tag in ("extension", "plugin") or "plugin" in element.attrib:
                raise Refusal(_("The model uses a plugin, which cannot be loaded here."))
            # The type follows from the file's name, and so is one of `_ASSETS`.
            element.attrib.pop("content_type", None)
            for key, value in element.items():
                if not (key.lower().startswith("file") and value):
                    continue
                named = PurePosixPath(value.replace("\\", "/"))
                folder = folders.get("texturedir" if element.tag == "texture" else "meshdir")
                folder = "" if element.tag == "model" else folder or folders.get("assetdir", "")
                places = (posixpath.join(home, folder), origins.get(element, home))
                found = self._find(named.name if stripped else value, places)
                if element.tag == "model":
                    inner = etree.tostring(self.flattened(found, depth + 1))
                    element.set(key, self._hand_over(inner, ".xml"))
                    continue
                if key == "file" and "name" not in element.attrib:
                    element.set("name", named.stem)
                element.set(key, self._asset(found))
        return root

    def _join_includes(self, root: Element, path: str, home: str, depth: int) -> dict[Element, str]:
        """Returns the folder that each included element came from."""
        origins: dict[Element, str] = {}
        for include in list(root.iter("include")):
            found = self._find(include.get("file", ""), (home, posixpath.dirname(path)))
            inner = self._parsed(found, depth + 1)
            nested = self._join_includes(inner, found, home, depth + 1)
            origins |= dict.fromkeys(inner.iter(), posixpath.dirname(found)) | nested
            parent = include.getparent()
            if parent is None:
                raise Refusal(_("%s is neither MJCF nor URDF.") % path)
            for child in list(inner):
                include.addprevious(child)
            parent.remove(include)
        return origins

    def _parsed(self, path: str, depth: int) -> Element:
        self._documents += 1
        self._xml_bytes += len(self._members[path])
        if depth > _DEEPEST or self._documents > _MOST_DOCUMENTS:
            raise Refusal(_("The model includes too many files, or a file includes itself."))
        if self._xml_bytes > MOST_XML_BYTES:
            raise Refusal(_("The model's XML is larger than %d MB.") % (MOST_XML_BYTES >> 20))
        parser = etree.XMLParser(
            resolve_entities=False, remove_comments=True, remove_pis=True, recover=True
        )
        root = None
        with suppress(etree.XMLSyntaxError):
            root = etree.fromstring(self._members[path].lstrip(), parser)
        # Published URDFs often use a prefix, such as `drake:`, that they never declare.
        faults = [f for f in parser.error_log.filter_from_errors() if f.domain_name != "NAMESPACE"]
        if faults or root is None:
            place = {"file": path, "line": faults[0].line if faults else 1}
            raise Refusal(_("%(file)s, line %(line)d: this is not valid XML.") % place)
        if root.getroottree().docinfo.doctype:
            raise Refusal(_("%s has a DOCTYPE, which a model may not have.") % path)
        for element in root.iter():
            prefix, name = re.split("[}:](?=[^}:]*$)", f":{element.tag}")
            if "xacro" in prefix:
                raise Refusal(_("%s is a xacro file. Expand it to plain URDF first.") % path)
            # MuJoCo knows no namespaces, so none may hide an element from the checks here.
            element.tag = name if name.isidentifier() else "unknown"
        etree.cleanup_namespaces(root)
        return root

    def _find(self, reference: str, places: tuple[str, ...]) -> str:
        name = reference.replace("\\", "/")
        if package := re.fullmatch("package://[^/]*/(.*)", name):
            # The package's folder is somewhere in the archive, or is the archive.
            endings = (name.removeprefix("package:/"), f"/{package[1]}")
            paths = [m for end in endings for m in self._members if f"/{m}".endswith(end)]
        else:
            paths = [posixpath.normpath(posixpath.join(place, name)) for place in places]
        for path in (*paths, *("/".join(map(respelled, p.split("/"))) for p in paths)):
            if path in self._members:
                return path
        raise Refusal(_("The model names “%s”, which is not in its archive.") % reference[:200])

    def _asset(self, path: str) -> str:
        suffix = PurePosixPath(path).suffix.lower()
        if suffix not in _ASSETS:
            raise Refusal(
                _("%s cannot be loaded. Meshes are STL, OBJ or MSH, and textures PNG.") % path
            )
        if path not in self._handed:
            self._handed[path] = self._hand_over(self._members[path], suffix)
        return self._handed[path]

    def _hand_over(self, content: bytes, suffix: str) -> str:
        # MuJoCo caches assets by name for the whole process, which serves many clients.
        name = hashlib.sha256(content).hexdigest()[:32] + suffix
        self.assets[name] = content
        return name
