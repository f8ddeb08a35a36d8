"""Screenshots of each page's tabs, light and dark, at desktop and phone width, on the data in NEXTPINT_HOME.

python -m benchmarks.screenshots OUT [ADDRESS…], where an address is, say, `survey` or `explore?k=3`.
"""

import re
import sys
from pathlib import Path

from core.data.folder import home

from .browser import DESKTOP, PHONE, chromium, new_visitor, screenshot, serve, settle


def main(out: str, *addresses: str) -> None:
    with serve(home()) as server, chromium() as browser:
        for address in addresses or ("", "survey", "next", "explore", "recipe", "data"):
            for device, size in (("desktop", DESKTOP), ("phone", PHONE)):
                for theme in ("light", "dark"):
                    page = new_visitor(browser, size, dark=theme == "dark")
                    page.goto(f"{server.url}/{address}")
                    settle(page)
                    for tab in page.get_by_role("tab").all_inner_texts() or [""]:
                        if tab:
                            page.get_by_role("tab", name=tab, exact=True).click()
                            settle(page)
                        name = re.sub(r"\W+", "-", f"{address or 'home'} {tab} {device} {theme}").lower()
                        screenshot(page, Path(out) / f"{name}.png")
                    page.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
