"""Keeps compiled kernels on disk. A cache that is stale, damaged or unwritable costs a compile, no more."""

import functools
import pickle
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching, serialize


def keep_on_disk(kernel: Any) -> None:
    # Numba's cache misses a callee or a constant that changed in another file, and a stale one could call a
    # mine safe. Cache files are named after the function, so its name carries the whole package's checksum.
    kernel.py_func.__qualname__ += f"_{_source_checksum():08x}"
    with suppress(RuntimeError):  # no folder can be written
        kernel._cache = _Cache(kernel.py_func)


@functools.cache
def _source_checksum() -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))))


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Stores a checksum with the machine code, which would otherwise be run however damaged it is."""

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        content = serialize.dumps(super().reduce(compiled))
        return zlib.crc32(content), content

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, content = stored
        return super().rebuild(context, pickle.loads(content)) if zlib.crc32(content) == checksum else None


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Checksummed

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # saving reads the index too, which may be damaged and unwritable
            super().save_overload(signature, compiled)
