"""One visitor's answers, with the engines fitted to them as they now stand."""

from .drinker import Drinker
from .engines import DEFAULT_ENGINE, ENGINES, Engine
from .kept_profile import KeptProfile
from .profile import Profile
from .shelf import Shelf, current_shelf


class Visitor:
    def __init__(self) -> None:
        self.kept = KeptProfile()
        self._fitted: dict[str, tuple[Shelf, Profile, Engine]] = {}

    def engine(self, name: str) -> Engine:
        shelf, profile, fitted = current_shelf(), self.kept.profile, self._fitted.get(name)
        if not fitted or fitted[0] is not shelf or fitted[1] is not profile:
            fitted = self._fitted[name] = (shelf, profile, ENGINES[name](shelf, profile))
        return fitted[2]

    @property
    def drinker(self) -> Drinker:
        default = self.engine(DEFAULT_ENGINE)
        assert isinstance(default, Drinker)
        return default
