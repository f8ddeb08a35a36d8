import tracemalloc

import pytest

from core.errors import InputError
from core.menus.reading import read_tap_list
from core.recommender.items.index import current_index


def test_an_oversized_list_is_refused_before_it_is_split_into_cells():
    data, items = (b"ab," * 190 + b"\n") * 8000, current_index()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="characters in a tap list"):
            read_tap_list(data, items)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 * len(data)
