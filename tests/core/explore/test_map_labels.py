import pandas as pd

from core.explore.map_labels import placed


def test_every_wanted_name_is_placed_even_at_one_height():
    table = pd.DataFrame({"style": list("ABCDEF"), "x": range(6), "y": [0, 0, 0, 0, 0, 1]})
    labels = placed(table, list("ABCD"), 0.025)
    assert [(label.style, label.direction) for label in labels] == [("A", 1), ("B", 1), ("C", 1), ("D", -1), ("F", -1)]
    assert len({label.y for label in labels}) == 5
