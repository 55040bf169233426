"""Files in the cache folder. Each is read back exactly as it was written, or counts as missing."""

import uuid
import zlib
from contextlib import suppress
from pathlib import Path


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def read_cached(path: Path) -> bytes | None:
    """Returns the content, or None if the file is missing or damaged, as after a power cut."""
    try:
        kept = path.read_bytes()
    except OSError:
        return None
    return kept[4:] if kept[:4] == _checksum(kept[4:]) else None


def write_cached(path: Path, content: bytes) -> None:
    """Writes the file atomically, so that no process sees half of it. A full disk is ignored."""
    draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(content) + content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
