"""Keeps names from users and files as text wherever they are shown."""

import html
import re

_WORD_JOINER = "\u2060"
# Streamlit makes links, emoji and icons of these even when they are escaped, so each is invisibly split.
_ACTIVE_WHEN_ESCAPED = re.compile(r":(?=//|[\w+/-]+:)|(?<=www)(?=\.)|@(?=\w)", re.IGNORECASE)


def plain(text: object) -> str:
    """For anything that renders Markdown: write, caption, error, headings, labels, metrics, radios and pills."""
    split = _ACTIVE_WHEN_ESCAPED.sub(rf"\g<0>{_WORD_JOINER}", " ".join(str(text).split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", split)


def pill_label(text: str) -> str:
    """At the first pill that is not ASCII, Streamlit spends a tenth of a second on loading its emoji."""
    return text.encode("ascii", "xmlcharrefreplace").decode()


def chart_label(text: object) -> str:
    """For Plotly, which renders some HTML and fills in `%{…}`."""
    return html.escape(str(text), quote=False).replace("%{", f"%{_WORD_JOINER}{{")
