"""A ranger's board: what just happened, how they stand, and what to decide."""

from dataclasses import replace

from cogs.common.markup import bold, escape, fitted, meter, small
from cogs.common.reply import Card, Colour, Edit, Reply, Section
from cogs.common.runner import Match, Presenter
from cogs.hex import charts, fame
from db.log import Undoer
from games.hex_ranger import combat, grid, travel
from games.hex_ranger.game import HEX_RANGER
from games.hex_ranger.missions import may_take
from games.hex_ranger.state import (
    EXPERIENCE_A_LEVEL,
    MISSIONS_IN_A_TOUR,
    Choice,
    Mission,
    Ranger,
    Unit,
    Voyage,
)
from games.hex_ranger.tables import ARTIFACTS, RUINS, TABLES
from games.references import naming, ref
from games.text import counted, listed
from games.turns import Event

FATES = {
    "finished": "Tour complete",
    "retired": "Retired",
    "dead": "Fallen",
    "destroyed": "Lost with the ship",
}
_ICONS = {
    "place": "🧭",
    "world": "🪐",
    "fight": "⚠️",
    "attack": "🎲",
    "won": "✅",
    "reward": "🎁",
    "heal": "🔧",
    "mission": "🎯",
    "objective": "🎯",
    "complete": "🏅",
    "level": "⭐",
    "raise": "⭐",
    "artifact": "🔮",
    "signal": "📡",
    "danger": "🚨",
    "failed": "❌",
    "rescue": "🛟",
    "fame": "🏆",
    "launch": "🚀",
    "boost": "⚡",
}
_QUESTIONS = {
    "heal": "Heal {unit}",
    "point": "Restore a point to {unit}",
    "restore": "Restore one of {unit}'s attributes",
    "raise": "Raise one of {unit}'s attributes for good",
    "level": "{unit} levels up! Raise a maximum",
}


class HexMatch(Match[Voyage]):
    async def play(self, player: int, key: str, *, on_board: bool = False) -> Reply:
        """A move changes others' maps and buttons too, even when it is no news to them."""
        before = {other: self._look_of(other) for other in self.saved.playing if other != player}
        reply = await super().play(player, key, on_board=on_board)
        edited = [edit.message_id for edit in reply.edits]
        for other, look in before.items():
            board = self.saved.boards[other]
            is_owed = board.message_id not in edited and self._look_of(other) != look
            if board.channel_id and board.message_id and is_owed:
                reply.edits.append(Edit(board.channel_id, board.message_id, self.posted(other)))
        return reply

    def _look_of(self, viewer: int) -> object:
        """Its picture goes by its alt text, which says all that it shows."""
        board = self.message(viewer)
        assert board.card
        picture = board.card.picture
        return replace(board.card, picture=None), picture and picture.alt_text, board.rows


class HexPresenter(Presenter[Voyage]):
    match_type = HexMatch

    def show(self, state: Voyage, viewer: int, recent: list[Event]) -> Reply:
        return Reply(card=self._card(state, viewer, recent))

    def _card(self, state: Voyage, player: int, recent: list[Event]) -> Card:
        ranger = state.rangers.get(player)
        if ranger is None:
            return Card("This ranger's story is over", "`/hex start` begins another.", Colour.QUIET)
        title, colour, advice = _situation(state, ranger)
        story = "\n".join([*_story(recent), *([f"\n{advice}"] if advice else [])])
        card = Card(title, story, colour, heading=f"Hex Ranger · {ranger.name} · {_progress(state, ranger)}")
        card.sections = [_unit_section(unit) for unit in _units_to_show(state, ranger)]
        if ranger.artifacts and (ranger.mission is not None or ranger.fate):
            ready = [
                ARTIFACTS[n].name for n in ranger.artifacts if ranger.fate or combat.can_use(state, ranger, n)
            ]
            card.sections.append(Section("Artifacts", ", ".join(ready) or "All used on this mission"))
        if state.hexes and not ranger.preparing:
            mission = state.mission_of(ranger)
            card.picture = (
                charts.mission_chart(state, mission, ranger) if mission else charts.star_chart(state, ranger)
            )
        return card

    async def before_move(self, match: Match[Voyage], key: str) -> None:
        context = match.context
        for player in match.saved.playing:
            idle = context.now - match.saved.seats[player].last_moved
            match.state.rangers[player].is_away = idle > context.campaign.patience

    async def after_move(self, match: Match[Voyage], events: list[Event]) -> None:
        for player in match.saved.playing:
            if match.state.rangers[player].fate:
                events += await self._honour(match, player)

    async def _honour(self, match: Match[Voyage], player: int) -> list[Event]:
        ranger, voyage = match.state.rangers[player], match.state
        if ranger.preparing and not ranger.ships_lost:
            return []
        name = match.saved.seats[player].name
        honour = fame.Honour(
            owner=player,
            endless=voyage.endless,
            player=name,
            ranger=ranger.name,
            score=ranger.score,
            missions=ranger.missions_done,
            fate=ranger.fate,
        )
        place = await fame.induct(match.context.records, honour)
        who = f"{ref(ranger.name)} ({ref(naming(player, name))})"
        summary = f"Hex Ranger: {who} scored {ranger.score}. {FATES[ranger.fate]}"
        await match.context.record("game", summary, undoer=Undoer.NOBODY)
        text = (
            f"Number {place} in the hall of fame."
            if place
            else f"Not in the hall of fame's top {fame.PLACES}."
        )
        return [Event(kind="fame", text=text, players=[player])]


PRESENTER = HexPresenter(HEX_RANGER, "Hex Ranger")


def _story(events: list[Event]) -> list[str]:
    """One line for each event that has an icon. The small ones run on after it."""
    lines: list[str] = []
    for event in events:
        if event.kind in _ICONS or not lines:
            lines.append(f"{_ICONS.get(event.kind, '')} {escape(event.text)}".strip())
        else:
            lines[-1] += f" {escape(event.text)}"
    return [fitted(lines, 3_000)] if lines else []


def _progress(voyage: Voyage, ranger: Ranger) -> str:
    done = ranger.missions_done
    missions = counted(done, "mission") if voyage.endless else f"{done} of {MISSIONS_IN_A_TOUR} missions"
    return f"{missions} · score {ranger.score:,}"


def _situation(voyage: Voyage, ranger: Ranger) -> tuple[str, Colour, str]:
    if ranger.fate:
        summary = (
            f"**Score {ranger.score:,}**: {counted(ranger.missions_done, 'mission')} finished, "
            f"{counted(ranger.fights_won, 'fight')} won, "
            f"{counted(len(voyage.hexes), 'hex', 'hexes')} charted.\n"
        )
        more = small("`/hex log` tells the voyage, `/hex fame` ranks it, and `/hex start` begins another.")
        return FATES[ranger.fate], Colour.HERO if ranger.fate == "finished" else Colour.QUIET, summary + more
    if ranger.choices:
        return _question(ranger, ranger.choices[0]), Colour.HERO, ""
    if ranger.preparing:
        goal = (
            "Patrol as long as you dare."
            if voyage.endless
            else "Finish three missions, then dock at a station."
        )
        advice = (
            f"You are a Space Ranger on the Empire's frontier. {goal} Launch as you are, "
            "or rearrange the dice."
        )
        return (
            ("A new ship", Colour.INFO, "") if ranger.ships_lost else ("Report for duty", Colour.INFO, advice)
        )
    if fight := voyage.fight_of(ranger):
        allies = [other.name for other in voyage.fighting_beside(ranger)[1:]]
        lines = [f"**Strength** {meter(fight.strength, min(fight.full_strength, 12))} {fight.strength}"]
        lines += [f"With you: {escape(listed(allies))}."] if allies else []
        if len(combat.sides(voyage, ranger, fight)) > 1:
            lines.append(small("Here your ship or your ranger may fight. Your first attack decides."))
        elif not ranger.fights_won:
            lines.append(small("Roll at or under an attribute to hit. A miss costs it a point."))
        return f"⚔️ {escape(fight.adversary)}", Colour.BAD, "\n".join(lines)
    if watched := voyage.fight_watched_by(ranger):
        fighters = [other.name for other in voyage.fighting_beside(ranger)[1:]]
        who = f"Fighting it: {escape(listed(fighters))}. " if fighters else ""
        advice = (
            f"**Strength {watched.strength}.** {who}Stay out of it and you risk nothing, and win nothing."
        )
        return f"Join the fight with {escape(watched.adversary)}?", Colour.HERO, advice
    mission = voyage.mission_of(ranger)
    place = mission.place(ranger.room) if mission else voyage.star_place(ranger.hex)
    return f"{ranger.cell}: {place.name}", Colour.GOOD if mission else Colour.INFO, _orders(voyage, ranger)


def _question(ranger: Ranger, choice: Choice) -> str:
    if choice.kind == "give":
        return f"Who gets the {TABLES[choice.table].rewards[choice.face - 1]}?"
    return _QUESTIONS[choice.kind].format(unit=escape(ranger.unit(choice.side).name))


def _orders(voyage: Voyage, ranger: Ranger) -> str:
    if mission := voyage.mission_of(ranger):
        if mission.in_ruins:
            order = (
                "take the signal to a Vault"
                if mission.signal
                else "find the Anomalous Signal, or clear every room"
            )
        elif mission.exterminate:
            order = "clear every room"
        else:
            order = "get back to an Entrance" if mission.attained else "search the rooms"
        lines = [f"{bold('Precursor Ruins' if mission.in_ruins else mission.goal)}: {order}."]
    elif voyage.is_due_home(ranger):
        lines = ["**Your missions are done.** Travel to a Space Station to end the tour."]
    elif ranger.failed_mission and voyage.missions[ranger.failed_mission].hex != ranger.hex:
        lines = [f"Finish the mission at **{voyage.missions[ranger.failed_mission].hex}** before any other."]
    else:
        lines = [_offer(mission) for mission in voyage.missions_at(ranger.hex) if may_take(ranger, mission)]
    if ranger.leader:
        lines.append(
            f"You are following {escape(voyage.rangers[ranger.leader].name)}. Move by yourself to stop."
        )
    ways = travel.ways_out(voyage, ranger, ranger.cell)
    if unexplored := [
        grid.DIRECTIONS[way] for way, cell in ways.items() if cell not in voyage.map_of(ranger)
    ]:
        lines.append(small(f"Unexplored: {', '.join(unexplored)}"))
    return "\n".join(lines)


def _offer(mission: Mission) -> str:
    warning = (
        " No leaving until every room is cleared." if mission.exterminate and not mission.in_ruins else ""
    )
    warning += " Its adversaries are stronger." if mission.foes == RUINS else ""
    return f"**On offer:** {escape(mission.title)}.{warning}"


def _units_to_show(voyage: Voyage, ranger: Ranger) -> list[Unit]:
    on_foot = ranger.mission is not None and not any(choice.side == "ship" for choice in ranger.choices[:1])
    return [ranger.character] if on_foot else [ranger.ship, ranger.character]


def _unit_section(unit: Unit) -> Section:
    scores = [
        f"{name} **{now}**/{most}" + "⚡" * min(boosts, 3)
        for name, now, most, boosts in zip(
            unit.attributes, unit.values, unit.maximums, unit.boosts, strict=True
        )
    ]
    penalty = "\nAn attribute is at 0: +1 to every roll." if 0 in unit.values and any(unit.values) else ""
    growth = f"level {unit.level} ({unit.experience % EXPERIENCE_A_LEVEL}/{EXPERIENCE_A_LEVEL})"
    return Section(
        f"{'🚀' if unit.side == 'ship' else '🧑‍🚀'} {escape(unit.name)} · {growth}",
        " · ".join(scores) + penalty,
    )
