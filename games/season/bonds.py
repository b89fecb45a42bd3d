"""Each hero's bond: choosing it, and when it comes up."""

from itertools import dropwhile

from games.errors import Refusal
from games.operation_future.sheets.creation import quirk_of
from games.references import quoting, ref, worded
from games.season.world.referee import SeasonReferee
from games.season.world.state import Bond, Crewmate, Season
from games.season.writing import content, roles
from games.season.writing.roles import MAX_PERSON
from games.season.writing.storylets import Arc, BondKind, Storylet
from games.text import as_sentence, checked_name, find_exact

MAX_BOND = 140
_NOT_A_NAME = ("my", "our", "a", "an")
KINDS: dict[BondKind, tuple[str, str]] = {
    "debt": ("A debt", "{hero} owes {tie} more than can be paid."),
    "rival": ("A rival", "{hero} and {tie} have never agreed which of them is the better."),
    "lost": ("Someone lost", "{hero} has never stopped looking for {tie}."),
    "secret": ("A secret", "{hero} has a secret, and {tie} knows it."),
}


def arc_of(bond: Bond) -> Arc:
    return content.arcs()[bond.arc]


def next_scene(bond: Bond) -> Storylet:
    return arc_of(bond).scenes[bond.step]


def _free_arcs(season: Season, kind: BondKind | None = None, quirk: str | None = None) -> list[str]:
    """Those that nobody has this season and, if there are any, that nobody had before."""
    taken = {*season.met, *(mate.bond.arc for mate in season.crew.values() if mate.bond)}
    free = [
        id for id, arc in content.arcs().items() if (arc.kind, arc.quirk) == (kind, quirk) and id not in taken
    ]
    return [id for id in free if id not in season.met_before] or ([] if quirk else free)


def may_write_own(season: Season) -> bool:
    return bool(_free_arcs(season))


def kinds_on_offer(season: Season) -> list[BondKind]:
    return [kind for kind in KINDS if _free_arcs(season, kind) or may_write_own(season)]


def _give(referee: SeasonReferee, mate: Crewmate, arcs: list[str], text: str, tie: str = "") -> None:
    arc, tie = referee.dice.pick(arcs), tie or referee.new_name()
    premise = content.arcs()[arc].premise or text
    mate.bond = Bond(arc=arc, text=roles.fill(premise, {"hero": mate.name, "tie": tie}), tie=tie)
    referee.narrate("note", f"A bond. {ref(with_its_hero(mate))}")


def with_its_hero(mate: Crewmate) -> str:
    """A quirk, or what a player wrote, doesn't say whose it is."""
    assert mate.bond
    if mate.name in mate.bond.text:
        return mate.bond.text
    return worded(f"{ref(mate.name)}: {ref(mate.bond.text)}")


def pick(referee: SeasonReferee, mate: Crewmate, kind: BondKind) -> None:
    _give(referee, mate, _free_arcs(referee.state, kind) or _free_arcs(referee.state), KINDS[kind][1])


def _name_of_tie(season: Season, typed: str) -> str:
    """The GM will speak of them, so "my sister Wren" is Wren."""
    words = roles.castable(checked_name(typed, "name", MAX_PERSON)).split()
    if words[0].lower() in _NOT_A_NAME:
        words = list(dropwhile(str.islower, words[1:]))
    if not words:
        raise Refusal("Give the other person a name, such as Wren. The bond itself can say who they are.")
    name = " ".join(words)
    if find_exact(name, [mate.name for mate in season.crew.values()]):
        raise Refusal(f"I will play the other person, so it can't be {name}. Name someone who isn't aboard.")
    return name


def write_own(referee: SeasonReferee, mate: Crewmate, text: str, tie: str) -> None:
    text = quoting(mate.player, as_sentence(roles.castable(checked_name(text, "bond", MAX_BOND))))
    _give(referee, mate, _free_arcs(referee.state), text, _name_of_tie(referee.state, tie))


def take_from_quirk(referee: SeasonReferee, mate: Crewmate) -> None:
    """Unless its story has been told. Of two heroes with one quirk, the second gets a plain arc."""
    season, quirk = referee.state, quirk_of(mate.sheet)
    was_told = any(content.arcs()[id].quirk == quirk for id in season.met_before if id in content.arcs())
    if (
        quirk
        and not mate.bond
        and not was_told
        and (arcs := _free_arcs(season, None, quirk) or _free_arcs(season))
    ):
        _give(referee, mate, arcs, quirk)


def deal_if_lacking(referee: SeasonReferee, mate: Crewmate) -> None:
    if mate.bond is None and (kinds := kinds_on_offer(referee.state)):
        pick(referee, mate, referee.dice.pick(kinds))


def owed_a_scene(season: Season, *, is_last_journey: bool) -> list[int]:
    """A bond comes up every second journey, half the crew at a time. One that is behind comes up on each."""
    return [
        mate.player
        for place, mate in enumerate(season.aboard)
        if mate.bond
        and not mate.bond.settled
        and (is_last_journey or season.episodes >= 2 * mate.bond.step + place % 2)
    ]
