"""Which picture goes above a season's message."""

from cogs.art import banners
from cogs.art.banners import Deed, Place
from cogs.common.reply import File
from games.season.world import sector
from games.season.world.state import Season
from games.text import capitalised
from games.turns import Event

_SCENERY = {"station": "station", "system": "city", "jump": "ruins"}


def banner_for(season: Season, recent: list[Event]) -> File | None:
    title, number = capitalised(season.sector), f"Season {season.number}"
    if season.phase == "lobby":
        return banners.title_card(title, number, season.ship.name)
    if season.outcome in ("won", "lost"):
        is_won = season.outcome == "won"
        ending = "The sector is saved" if is_won else "The sector falls"
        return banners.closing_card(Place(number, "space", title), ending, is_won, _deeds(season))
    if season.phase == "arrived":
        star = season.stars[season.at]
        return banners.place_banner(Place(star.name, _SCENERY.get(sector.site_of(star), "space"), title))
    has_set_out = season.journey and any(event.kind == "chapter" for event in recent)
    if season.journey and has_set_out:
        bound_for = season.stars[season.journey.job.cell].name
        return banners.place_banner(Place(f"Bound for {bound_for}", "space", title))
    return None


def _deeds(season: Season) -> tuple[Deed, ...]:
    """The last thing that the chronicle says of each."""
    last = {memory.player: memory.text for memory in season.annals}
    return tuple(Deed(mate.name, last.get(mate.player, "Was there to the end.")) for mate in season.aboard)
