"""The loose pieces, by name and by the handful."""

from typing import Literal, get_args

from tabletrace.engine import kit

Colour = Literal["blue", "red", "yellow", "green"]
Skill = Literal["saw", "pick", "anvil"]
Resource = Literal["wood", "stone", "iron", "gold"]
Price = Literal["blue", "red", "yellow", "green", "saw", "pick", "anvil"]
Family = Literal["workers", "skills", "resources"]

COLOURS: tuple[Colour, ...] = get_args(Colour)
SKILLS: tuple[Skill, ...] = get_args(Skill)
RESOURCES: tuple[Resource, ...] = get_args(Resource)

FAMILIES: dict[Family, tuple[str, ...]] = {
    "workers": COLOURS,
    "skills": SKILLS,
    "resources": RESOURCES,
}
ANY: dict[Family, str] = {
    "workers": "any-worker",
    "skills": "any-skill",
    "resources": "any-resource",
}
FAMILY_OF = {word: family for family, kinds in FAMILIES.items() for word in (*kinds, ANY[family])}


def kinds_of(word: str) -> tuple[str, ...]:
    """The kinds that a word on a tile stands for: `saw` is a saw, `any-skill` any of three."""
    family = FAMILY_OF[word]
    return FAMILIES[family] if word == ANY[family] else (word,)


class Workers(kit.Counts):
    blue: int = 0
    red: int = 0
    yellow: int = 0
    green: int = 0


class Skills(kit.Counts):
    saw: int = 0
    pick: int = 0
    anvil: int = 0


class Resources(kit.Counts):
    wood: int = 0
    stone: int = 0
    iron: int = 0
    gold: int = 0
