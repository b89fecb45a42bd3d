"""The race's public board, and each captain's private panel."""

import math
from typing import cast

from cogs.common.markup import bold, escape, fitted, moment, small
from cogs.common.reply import Card, Choice, Colour, Reply, Section
from cogs.common.runner import Match, Presenter
from cogs.common.secret_runner import SecretMatch
from cogs.race.chart import chart, standings
from db.games import SHARED, Seat
from games.errors import Refusal
from games.galactic_race import events, moves, ships
from games.galactic_race.content import FINISH, FUNDERS, REGION_NAMES, WEAPONS
from games.galactic_race.game import RACE
from games.galactic_race.state import Captain, Race
from games.text import counted
from games.turns import Event

_ICONS = {
    "fight": "⚔️",
    "event": "🔭",
    "gain": "🎁",
    "loss": "💥",
    "roll": "🎲",
    "dock": "🛰️",
    "finish": "🏁",
    "trade": "💰",
}
_TOKENS = {"Red": "🔴", "Blue": "🔵", "Green": "🟢", "Gold": "🟡", "Violet": "🟣", "White": "⚪"}
_WARNINGS = {
    "starpolice": "No fights. Starbases refuel, buy and sell.",
    "nebula": "Each landing risks Bio-data or repairs.",
    "brvxese": "One toll a passage. Docking and fuel cost extra.",
    "core": "Engines burn 2 fuel. No shielding or invisibility.",
    "malusian": "Five landings in six meet an Interceptor.",
}


class RaceMatch(SecretMatch[Race]):
    @property
    def host(self) -> Seat:
        """Whoever has been in the lobby longest."""
        return self.saved.seats[self.state.captains[0].player]

    @property
    def open_to_all_from(self) -> float:
        return self.host.last_moved + self.context.campaign.patience

    def posted(self, viewer: int) -> Reply:
        reply = super().posted(viewer)
        if viewer == SHARED and self.state.phase == "lobby" and len(self.state.captains) > 1 and reply.card:
            wait = f"Any captain may {moment(self.open_to_all_from)}."
            reply.card.text += f"\n{bold(self.host.name)} starts the race. {wait}"
        return reply

    def require_right_to_begin(self) -> None:
        context = self.context
        is_host = context.user.id == self.state.captains[0].player
        if not is_host and not context.is_gm and context.now < self.open_to_all_from:
            wait = counted(math.ceil((self.open_to_all_from - context.now) / 60), "minute")
            raise Refusal(f"{self.host.name} opened this lobby, and starts the race. In {wait}, you can.")


class RacePresenter(Presenter[Race]):
    match_type = RaceMatch

    def has_result(self, state: Race) -> bool:
        return state.phase == "over"

    async def before_move(self, match: Match[Race], key: str) -> None:
        if key == moves.BEGIN:
            cast(RaceMatch, match).require_right_to_begin()

    def show(self, state: Race, viewer: int, recent: list[Event]) -> Reply:
        captain = state.captain(viewer)
        if viewer == SHARED or captain is None:
            return Reply(card=_public(state, [event for event in recent if not event.players]))
        return Reply(card=_panel(state, captain, recent))


PRESENTER = RacePresenter(RACE, "the race")


def _story(recent: list[Event]) -> str:
    return fitted([f"{_ICONS.get(event.kind, '·')} {escape(event.text)}" for event in recent], 2_800)


def _public(race: Race, recent: list[Event]) -> Card:
    def line(captain: Captain) -> str:
        place = "home" if captain.finished else f"tile {captain.tile}"
        where = "" if race.phase == "lobby" else f" · {place}"
        near = f" · score {race.nearness(captain):.0%}" * (race.phase == "over")
        return (
            f"{_TOKENS[captain.colour]} {bold(captain.name)}{' 🤖' * captain.computer} · "
            f"{captain.funder} {captain.ship}{where}{near}"
        )

    if not race.captains:
        return Card("The lobby has closed", "`/race start` opens another.", Colour.QUIET, "The galactic race")
    field = [Section("Captains", "\n".join(map(line, standings(race))))]
    if race.phase == "lobby":
        text = (
            f"Race {FINISH} tiles round the galaxy, and get home first with your funder's goal met. "
            f"Join, then set up your ship in your panel. Computer captains fill the field to {race.seats}."
        )
        return Card("🏁 The galactic race", text, Colour.HERO, sections=field)
    winner = race.captain(race.winner)
    title = f"🏆 {escape(winner.name)} wins, for {winner.funder}" if winner else f"Round {race.round}"
    return Card(
        title,
        _story(recent[-6:]),
        Colour.HERO if winner else Colour.INFO,
        "The galactic race",
        field,
        "A score counts the distance and the funder's goal equally." if winner else "",
        picture=chart(race),
    )


def _prompt(race: Race, captain: Captain) -> tuple[str, str]:
    if race.phase == "lobby":
        return "Fit out your ship", "Take it as it is, or change anything below."
    if race.phase == "over":
        return "The race is over", ""
    if captain.finished or captain.computer:
        return "You are out of the running" if captain.finished else "The computer has your helm", ""
    if captain is not race.mover:
        return f"Waiting for {escape(race.mover.name)}", ""
    if race.happening:
        return escape(race.happening.title), ""
    if race.phase == "arrived" and captain.docked:
        return (
            f"Docked at tile {captain.tile}",
            "Trade now, and again as your next turn starts.",
        )
    if race.phase == "toll":
        return "The Brvxese toll", f"It is {ships.toll_for(captain)} credits, or their worth."
    return f"Tile {captain.tile} of {FINISH}: {REGION_NAMES[captain.region]}", small(
        _WARNINGS[captain.region]
    )


def _panel(race: Race, captain: Captain, recent: list[Event]) -> Card:
    title, prompt = _prompt(race, captain)
    goal = f"**{captain.funder}:** {FUNDERS[captain.funder].goal}"
    goal += f" ({captain.goal_progress:.0%} in hand)" * bool(FUNDERS[captain.funder].target)
    stores = (
        f"⛽ {captain.fuel}/{captain.tank} · 💰 {captain.credits:,} · {captain.resources} Resources "
        f"(room for {captain.room})"
        f" · {captain.biodata:,} Bio-data · {counted(captain.kills, 'ship')} destroyed"
    )
    fittings = [
        f"{captain.hp} HP",
        f"engine 1d6+{captain.engine}",
        f"{captain.weapon} ({WEAPONS[captain.weapon]})",
    ]
    fittings += [*captain.modules, *captain.specialists, *["invisible"] * captain.is_invisible]
    sections = [
        Section("Stores", f"{goal}\n{stores}"),
        Section(f"{escape(captain.ship_name)}, a {captain.hull.title}", " · ".join(fittings)),
        Section("In the hold", ", ".join(captain.hold)),
    ]
    heading = f"Captain {captain.name} ({captain.colour}) · round {race.round}"
    picture = chart(race) if race.phase == "start" and captain is race.mover else None
    return Card(
        title,
        f"{_story(recent)}\n{prompt}".strip(),
        heading=heading,
        sections=sections,
        picture=picture,
        choices=_ways(race, captain),
    )


def _ways(race: Race, captain: Captain) -> list[Choice]:
    if race.happening is None or captain is not race.mover or captain.computer:
        return []
    return [
        Choice(f"▸ {bold(way.label)}\n{small(escape(moves.about(captain, way)))}", f"way{index}", "Choose")
        for index, way in enumerate(race.happening.ways)
        if way in events.affordable(captain, race.happening.ways)
    ]
