"""Who may download and retrain from the app."""

from collections.abc import Iterable
from ipaddress import ip_address

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-real-ip"}


def is_private(address: str | None, allowed_hosts: Iterable[str], header_names: Iterable[str]) -> bool:
    """Whether only this computer reaches the app. One that listens on loopback may still sit behind a proxy."""
    proxied = any(name.lower() in _PROXY_HEADERS for name in header_names)
    return not proxied and all(map(_is_loopback, [address or "", *allowed_hosts]))


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
