"""A submitted file, read from its zip archive or as it stands."""

import io
import lzma
import zipfile
import zlib

from vsqa_ml import limits
from vsqa_ml.data.reading import PathLike, brief, decode, name_of, read_bytes
from vsqa_ml.errors import InputError

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")  # the second begins an empty archive
# RuntimeError is zipfile's answer to a password or an unknown compression method.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def read_member(path: PathLike, suffix: str) -> tuple[str, str]:
    """A name for messages, and the text of a plain file or of a zip's one root member that ends in `suffix`."""
    name, content = read_member_bytes(path, suffix)
    return name, decode(content, name)


def read_member_bytes(path: PathLike, suffix: str) -> tuple[str, bytes]:
    content, path = read_bytes(path), name_of(path)
    if not content.startswith(_ZIP_MARKS):
        return path, content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            member = _root_member(archive, suffix, path)
            name = f"{path}:{member.filename}"
            if member.file_size > limits.FILE_BYTES:
                raise InputError(f"{name}: unpacks to more than the limit of {limits.FILE_BYTES // 2**20} MB")
            with archive.open(member) as file:
                return name, file.read(member.file_size)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(f"{path}: the zip archive is damaged, or needs a password") from None


def _root_member(archive: zipfile.ZipFile, suffix: str, path: PathLike) -> zipfile.ZipInfo:
    members = [
        member
        for member in archive.infolist()
        # macOS adds a "._" twin of each file.
        if member.filename.lower().endswith(suffix.lower()) and not member.filename.split("/")[-1].startswith("._")
    ]
    at_root = [member for member in members if "/" not in member.filename and "\\" not in member.filename]
    if len(at_root) == 1:
        return at_root[0]
    if at_root:
        raise InputError(f"{path}: holds {len(at_root)} {suffix} files at its root; keep one")
    if members:
        raise InputError(f"{path}: {brief(members[0].filename)} is inside a folder; put it at the archive's root")
    raise InputError(f"{path}: holds no {suffix} file")
