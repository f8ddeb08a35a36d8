"""The catalogue as its users see it."""

from collections.abc import Callable, Sequence
from functools import cached_property

import pandas as pd
import pyarrow.compute as pc

from ..arrays import Ints
from .comparison import are_related
from .description import brewery_name
from .matching import Matcher, Query
from .names import brewery_spellings
from .search import Searcher
from .tables import Tables, derived


class Catalogue:
    """Shared between visitors: read it, never change it."""

    def __init__(self, tables: Tables, description: str, built_from: bytes = b"") -> None:
        self._tables, self._built_from = tables, built_from
        self.beers: pd.DataFrame = tables.beers.to_pandas()
        """One row a beer, best-known first. `columns` explains its own columns."""
        self.description = description
        """One line: which sources, how many beers, how old."""

    def derived(self, name: str, make: Callable[[], Ints]) -> Ints:
        """`make()`, kept on disk for as long as the data stays the same. The starter list is too small to need that."""
        return derived(name, self._built_from, make) if self._built_from else make()

    def search(self, query: str, limit: int = 10, *, strictly: bool = False) -> list[int]:
        """The rows that someone typing `query` may mean, the likeliest first.

        `strictly` is for when nobody will choose among them: every word must be found, and only a long one misspelt.
        """
        sure = self.match(query)
        found = self._searcher.search(query, limit, strictly=strictly)
        return (found if sure is None else list(dict.fromkeys([sure, *found])))[:limit]

    def match(self, name: str, brewery: str | None = None, abv: float | None = None, style: str = "") -> int | None:
        """The row of the beer that this surely is. The brewery may be given apart, within the name, or not at all.

        A strength or style that is far from the beer's ends the match, as does being alcohol-free when the beer is not.
        """
        return self.match_all([(name, brewery or "", abv, style)])[0]

    def match_all(self, queries: Sequence[Query]) -> list[int | None]:
        return [self._matcher.match(*query) for query in queries]

    def has_brewery(self, name: str) -> bool:
        """Evidence for the menu reader."""
        return any("".join(spelling) in self._matcher.breweries_called for spelling in brewery_spellings(name))

    def row_of(self, key: str) -> int | None:
        """The row of a saved key, also where another source now names that beer."""
        if (row := pc.index(self._tables.beers["key"], key).as_py()) >= 0:
            return int(row)
        others = self._tables.other_keys
        if (entry := pc.index(others["key"], key).as_py()) >= 0:
            return int(others["row"][entry].as_py())
        brewery, _, name = key.partition("|")
        row = self.match(name, brewery)
        return self._at_sister_brewery(brewery, name) if row is None else row

    def _at_sister_brewery(self, brewery: str, name: str) -> int | None:
        """For a key from when two entries for a brewery were joined that now stand apart."""
        keys = self._tables.beers["key"]
        if not pc.any(pc.starts_with(keys, f"{brewery}|")).as_py():
            return None
        rows, own = pc.indices_nonzero(pc.ends_with(keys, f"|{name}")).to_pylist(), brewery_name(brewery)
        return next((row for row in rows if are_related(own, self._matcher.description(row).brewery)), None)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.beers, self._tables)

    @cached_property
    def _searcher(self) -> Searcher:
        tables = self._tables
        return Searcher(self.beers, tables.brewed_by["brewery"].to_numpy(), tables.name_words, tables.brewery_words)
