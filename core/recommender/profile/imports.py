"""A file's answers joined to a profile, in a way that can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..items.index import ItemIndex
from .answers import Answer, Profile


@dataclass(frozen=True)
class ProfileImport:
    file_name: str
    added: tuple[Answer, ...]
    replaced: tuple[Answer, ...]
    """The earlier answers to the same beers."""

    @classmethod
    def between(cls, file_name: str, before: Profile, after: Profile) -> "ProfileImport":
        added = tuple(answer for answer in after if not _holds(before, answer))
        return cls(file_name, added, tuple(earlier for answer in added if (earlier := before.answer_to(answer.beer))))


def without_import(
    profile: Profile, imports: Sequence[ProfileImport], position: int, items: ItemIndex
) -> tuple[Profile, tuple[ProfileImport, ...]]:
    """The profile and the other imports, as if the one at `position` had never been made. Later changes stand."""
    gone = imports[position]

    def as_known_now(answers: Sequence[Answer]) -> Profile:
        """The catalogue may have come to know a beer since, if the profile no longer has it under that name."""
        moved = Profile(tuple(answer for answer in answers if not profile.answer_to(answer.beer)))
        kept = (answer for answer in answers if profile.answer_to(answer.beer))
        return items.linked_profile(moved).merged_with(kept)

    added, replaced = as_known_now(gone.added), as_known_now(gone.replaced)

    def undone(answers: Profile) -> Profile:
        beers = [answer.beer for answer in answers if _holds(added, answer)]
        return answers.without(beers).merged_with(filter(None, map(replaced.answer_to, beers)))

    later = (replace(each, replaced=undone(as_known_now(each.replaced)).answers) for each in imports[position + 1 :])
    return undone(profile), (*imports[:position], *later)


def _holds(profile: Profile, answer: Answer) -> bool:
    """The very same answer, given at the same time. Saving rounds times to a millisecond."""
    held = profile.answer_to(answer.beer)
    return held is not None and held.opinion == answer.opinion and round(held.at, 3) == round(answer.at, 3)
