import pytest

from core.taste.profile import DISLIKE, LIKE, Answer, Profile
from core.taste.shelf import current_shelf
from core.taste.typed_names import understood


@pytest.fixture
def shelf():
    """The starter list under the shipped model."""
    return current_shelf()


@pytest.fixture(params=["starter list", "all data"])
def either_shelf(request):
    if request.param == "all data":
        request.getfixturevalue("real_data")
    return current_shelf()


@pytest.fixture
def person():
    """A profile from comma-separated names of beers or styles."""

    def make(likes="", dislikes=""):
        named = [
            (name, opinion) for names, opinion in ((likes, LIKE), (dislikes, DISLIKE)) for name in names.split(",")
        ]
        return Profile(tuple(Answer(understood(name, current_shelf()), opinion) for name, opinion in named if name))

    return make
