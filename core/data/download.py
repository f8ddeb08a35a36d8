"""Fetches one file over HTTP, with progress, a checksum and resume."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Final
from urllib.parse import urlsplit

from ..errors import NextPintError
from . import limits

if TYPE_CHECKING:
    import requests

_TIMEOUT_SECONDS: Final = 30
_PARTIAL_CONTENT, _RANGE_NOT_SATISFIABLE = 206, 416


class DownloadError(NextPintError):
    """A source that did not answer, or did not give the file expected."""


@dataclass(frozen=True)
class RemoteFile:
    url: str
    checksum: str
    digest: Callable[[Path], str]
    """Computes what `checksum` is compared with."""

    @property
    def name(self) -> str:
        return Path(urlsplit(self.url).path).name


def mirrored(url: str) -> str:
    mirror = os.environ.get("NEXTPINT_MIRROR")
    return mirror.rstrip("/") + urlsplit(url).path if mirror else url


@contextmanager
def request(url: str, start: int = 0) -> Iterator["requests.Response"]:
    import requests
    import urllib3

    address = mirrored(url)
    host = urlsplit(address).netloc
    headers = {"Accept-Encoding": "identity", **({"Range": f"bytes={start}-"} if start else {})}
    try:
        with requests.get(address, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if not response.ok and not (start and response.status_code == _RANGE_NOT_SATISFIABLE):
                raise DownloadError(f"{host} answered {response.status_code} for {urlsplit(url).path}.")
            yield response
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise DownloadError(
            f"The connection to {host or address} failed or was cut. Try again: the download goes on where it stopped."
        ) from error


def download(remote: RemoteFile, folder: Path, on_bytes: Callable[[int], None]) -> Path:
    """The checked file. What a cut connection leaves is continued next time, and dropped if it then fails the check."""
    path = folder / remote.name
    for _ in range(2 if path.exists() else 1):
        _continue(remote.url, path, on_bytes)
        if remote.digest(path) == remote.checksum:
            return path
        path.unlink()
    raise DownloadError(f"{remote.name} failed its checksum, so it was discarded. The source may have changed.")


def _continue(url: str, path: Path, on_bytes: Callable[[int], None]) -> None:
    with request(url, path.stat().st_size if path.exists() else 0) as response:
        if response.status_code == _RANGE_NOT_SATISFIABLE:
            return
        with path.open("ab" if response.status_code == _PARTIAL_CONTENT else "wb") as file:
            # Undecoded, because some servers label a .gz file as gzip-encoded.
            for chunk in response.raw.stream(1 << 16, decode_content=False):
                file.write(chunk)
                limits.check(file.tell(), limits.MAX_SOURCE_BYTES, "bytes")
                on_bytes(file.tell())
