"""The starter list of skills, in related groups."""

from games.data import Data, load
from games.text import fold


class _SkillList(Data):
    # Group, then skill, then the stat that it is usually rolled with.
    groups: dict[str, dict[str, str]]


GROUPS = load("games.operation_future", "skills.toml", _SkillList).groups
STARTER_SKILLS = [skill for group in GROUPS.values() for skill in group]
_USUAL_STATS = {fold(skill): stat for group in GROUPS.values() for skill, stat in group.items()}
_GROUP_NAMES = {fold(skill): name for name, group in GROUPS.items() for skill in group}


def usual_stat(skill: str) -> str | None:
    return _USUAL_STATS.get(fold(skill))


def group_of(skill: str) -> str | None:
    return _GROUP_NAMES.get(fold(skill))
