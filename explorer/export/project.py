"""A project file: a zip of the user's file as it was, and JSON that says what was done with it.

docs/project-file.md describes the format.
"""

import hashlib
import io
import json
import re
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from explorer.data.catalogue import EXAMPLES
from explorer.data.edits import Edit
from explorer.data.generators import check_controls
from explorer.data.reading import ReadOptions
from explorer.data.reading.limits import LARGER, MAX_MEGABYTES, MEGABYTE, Limits
from explorer.data.source import File, Source, example_source, file_source
from explorer.errors import InputError
from explorer.export.typed_json import from_json, to_json
from explorer.model.study import Choices, Study
from explorer.model.tree import Tree

SUFFIX, FORMAT, VERSION = ".tree", "tree-explorer project", 1
_MANIFEST, _DATA, _TEST = "project.json", "data", "test"
_MANIFEST_MEGABYTES = 20
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


class SavedFile(NamedTuple):
    name: str
    options: dict


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    data: SavedFile
    choices: Choices
    test: SavedFile | None = None
    example: str | None = None
    controls: dict = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    tree: str | None = None  # its fingerprint


class Opened(NamedTuple):
    study: Study
    notice: str | None


def save_project(study: Study) -> bytes:
    source = study.source
    files = {_DATA: source.original} | ({_TEST: source.test_file} if source.test_file else {})
    saved = {role: SavedFile(file.name, file.reading.options.to_dict()) for role, file in files.items()}
    manifest = Manifest(
        FORMAT,
        VERSION,
        saved[_DATA],
        study.choices,
        saved.get(_TEST),
        source.key if source.example else None,
        dict(source.controls),
        source.edits,
        _fingerprint(study.tree),
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, json.dumps(to_json(manifest), indent=1, ensure_ascii=False))
        for role, file in files.items():
            archive.writestr(role, file.data)
    return packed.getvalue()


def project_name(source: Source) -> str:
    return (
        re.sub(r"[^\w -]+", "_", source.title.rsplit(".", 1)[0] if not source.example else source.key)
        + SUFFIX
    )


def is_project(name: str, data: bytes) -> bool:
    """By its name or, if it was renamed, by the first file in the zip."""
    return name.lower().endswith(SUFFIX) or (
        data.startswith(b"PK") and data.startswith(_MANIFEST.encode(), 30)
    )


def open_project(data: bytes, name: str = "the project", max_megabytes: int = MAX_MEGABYTES) -> Opened:
    try:
        manifest = _read_manifest(_unpack(data, _MANIFEST, _MANIFEST_MEGABYTES))
        source = _restore_source(manifest, data, max_megabytes)
        study = Study(source, manifest.choices)
    except InputError as error:
        raise InputError(f"Cannot open “{name}”. {error}") from error
    if manifest.tree in (None, _fingerprint(study.tree)):
        return Opened(study, None)
    return Opened(
        study,
        "This tree is not the one that was saved. The project was altered since, or this version of "
        "Tree Explorer reads its data differently. Check the Data page.",
    )


def _damaged(cause: object) -> InputError:
    return InputError(
        f"It is damaged, or is not a project. {cause} Use another copy, or save the project again."
    )


def _unpack(data: bytes, member: str, megabytes: int) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entry = archive.getinfo(member)
            # Only these two methods stop unpacking at the size that is asked for.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            if entry.file_size <= megabytes * MEGABYTE:
                with archive.open(entry) as file:
                    return file.read(entry.file_size + 1)
    except KeyError as error:
        raise _damaged(f"It has no “{member}” inside.") from error
    except _ZIP_ERRORS as error:
        raise _damaged("It cannot be unpacked.") from error
    cure = "Save fewer edits" if member == _MANIFEST else f"Save fewer rows, {LARGER}"
    raise InputError(f"Its “{member}” unpacks to more than {megabytes:,} MB. {cure}.")


def _read_manifest(text: bytes) -> Manifest:
    try:
        content: Any = json.loads(text)
        json.dumps(content, ensure_ascii=False).encode()  # JSON can spell halves of letters, and pages cannot
    except (ValueError, RecursionError) as error:
        raise _damaged(f"“{_MANIFEST}” is not valid JSON.") from error
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise _damaged(f"“{_MANIFEST}” is from another program.")
    if type(version := content.get("version")) is int and version > VERSION:
        raise InputError(
            f"A newer Tree Explorer saved it, in version {version} of the format, and this one reads up to "
            f"version {VERSION}. Update Tree Explorer."
        )
    try:
        manifest = from_json(content, Manifest, _MANIFEST)
        _check_ranges(manifest)
    except InputError as error:
        raise _damaged(error) from error
    return manifest


def _check_ranges(manifest: Manifest) -> None:
    if manifest.version < 1:
        raise InputError(f"The entry “version” cannot be {manifest.version}.")
    manifest.choices.check_ranges()
    check_controls(manifest.controls)


def _restore_source(manifest: Manifest, packed: bytes, max_megabytes: int) -> Source:
    def restore(role: str, saved: SavedFile, shipped: File | None) -> File:
        data, options = _unpack(packed, role, max_megabytes), ReadOptions.from_dict(saved.options)
        if shipped and (shipped.data, shipped.reading.options) == (data, options):
            return shipped
        return File.read(saved.name, data, options, max_megabytes)

    example = EXAMPLES.get(manifest.example or "")
    built_in = None
    if manifest.example and example and manifest.controls.keys() == example.controls.keys():
        built_in = example_source(manifest.example, **manifest.controls)
    file = restore(_DATA, manifest.data, built_in.original if built_in else None)
    test_file = manifest.test and restore(_TEST, manifest.test, built_in.test_file if built_in else None)
    # The saved rows always win. If the built-in set has changed since, they open as the user's own file.
    source = built_in if built_in and built_in.original.data == file.data else file_source(file)
    rows, columns = file.reading.table.shape
    Limits(max_megabytes).check_shape(rows + sum(edit.adds_row for edit in manifest.edits), columns)
    return replace(source, file=file, test_file=test_file).with_edits(manifest.edits)


def _fingerprint(tree: Tree) -> str:
    """Of the nodes' numbers and sizes: whole numbers, which no rounding can change."""
    nodes = tree.structure.nodes
    pairs = sorted(zip(nodes["number"].tolist(), nodes["rows"].tolist(), strict=True))
    return hashlib.sha256(" ".join(f"{number}:{rows}" for number, rows in pairs).encode()).hexdigest()
