"""What a hex gives once its adversary is beaten."""

from games.hex_ranger import choices, tables
from games.hex_ranger.state import Choice, Mission, Ranger, Side, Voyage
from games.hex_ranger.tables import STAR, TABLES, WORLD
from games.references import ref
from games.turns import Referee

_HARBOUR_BENEFITS = {"port": "heal", "station": "restore"}


def claim(referee: Referee[Voyage], present: list[Ranger], table: str, face: int) -> None:
    """Take a reward. One that only one ranger can have is the first ranger's to give."""
    voyage, first = referee.state, present[0]
    reward, mission = TABLES[table].rewards[face - 1], voyage.mission_of(first)
    if reward.effect == "mission":
        _open_mission(referee, present)
    elif mission and reward.effect == "objective":
        if not mission.attained and not mission.exterminate:
            mission.attained, mission.carriers = True, [ranger.player for ranger in present]
            referee.tell(
                "objective", f"Objective attained: {mission.goal}. Now get back to an Entrance.", *present
            )
    elif mission and reward.effect == "signal":
        if not mission.signal:
            mission.signal = True
            referee.tell("signal", "An Anomalous Signal! Use it in a Vault to find an artifact.", *present)
    elif reward.effect:
        if reward.effect == "port" or reward.effect == "station":
            voyage.spot_of(first).harbours.append(reward.effect)
        referee.tell("reward", f"Reward: {reward}.", *present)
        if len(present) == 1:
            grant(referee, first, table, face)
        else:
            referee.tell("note", f"{ref(first.name)} decides who gets it.", *present[1:])
            first.choices.append(
                Choice(kind="give", table=table, face=face, among=[r.player for r in present])
            )


def grant(referee: Referee[Voyage], ranger: Ranger, table: str, face: int) -> None:
    reward = TABLES[table].rewards[face - 1]
    side: Side = "ship" if table in (STAR, WORLD) else "character"
    unit = ranger.unit(side)
    attribute = unit.attributes.index(reward.attribute) if reward.attribute else None
    if reward.effect in _HARBOUR_BENEFITS:
        choices.owe_both(ranger, _HARBOUR_BENEFITS[reward.effect])
    elif reward.effect == "boost":
        attribute = tables.boosted_by(referee.dice.roll()) if attribute is None else attribute
        unit.boosts[attribute] += 1
        referee.tell(
            "boost", f"{ref(unit.name)} keeps a boost: {unit.attributes[attribute]} +3 for one roll.", ranger
        )
    elif attribute is None:
        ranger.choices.append(Choice(kind="heal" if reward.effect == "heal" else "raise", side=side))
    elif reward.effect == "raise" or unit.losses[attribute]:
        choice = Choice(kind="raise" if reward.effect == "raise" else "point", side=side)
        choices.take(referee, ranger, choice, tuple(int(index == attribute) for index in range(3)))
    else:
        referee.tell("heal", f"{ref(unit.name)}'s {reward.attribute} is already at its maximum.", ranger)


def dock(referee: Referee[Voyage], ranger: Ranger, returning: bool) -> None:
    """A turn at a Space Station hex and, on a return, each world's port or station too."""
    voyage = referee.state
    for harbour in sorted(voyage.hexes[ranger.hex].harbours, reverse=True) if returning else ():
        choices.owe_both(ranger, _HARBOUR_BENEFITS[harbour])
    if voyage.star_place(ranger.hex).feature == "station":
        choices.owe_both(ranger, "point")


def _open_mission(referee: Referee[Voyage], present: list[Ranger]) -> None:
    voyage = referee.state
    objective, location, foes, sought, _ = tables.roll_briefing(referee.dice)
    voyage.missions_opened += 1
    mission = Mission(
        id=voyage.missions_opened,
        hex=present[0].hex,
        objective=objective,
        location=location,
        foes=foes,
        sought=sought,
    )
    voyage.missions[mission.id] = mission
    referee.tell("mission", f"A mission opens at {mission.hex}: {mission.title}.", *present)
