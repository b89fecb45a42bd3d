"""A volley's result and its odds: the outcome first, then each number needed and why."""

from collections.abc import Callable
from fractions import Fraction

from cogs.art.dice import MISSED, die
from cogs.common.markup import escape, small
from cogs.common.reply import Card, Colour, File, Reply, Section
from games.starguard.fire import Result, Rolls, casualties_of
from games.starguard.matrices import EXPLODES
from games.starguard.odds import Odds, odds_of, vehicle_odds
from games.starguard.practice import NOTICE
from games.starguard.roster import Unit
from games.starguard.volley import Need, Volley
from games.text import counted, percent, signed

# More than this would fill a phone's screen, so they go in a file.
DICE_SHOWN = 60
THRESHOLDS_SHOWN = 6


def _order(volley: Volley, unit: Unit | None) -> str:
    target = f" at {unit.name}," if unit else " at"
    return f"{volley.count} × {volley.weapon.name}{target} {volley.inches:g} inches"


def _card(volley: Volley, unit: Unit | None, title: str, text: str, sections: list[Section]) -> Card:
    footer = f"{NOTICE} ⟦/starguard load⟧ takes your own." * volley.uses_practice
    return Card(title, text, heading=f"Starguard · {_order(volley, unit)}", sections=sections, footer=footer)


def _needed(verb: str, need: Need) -> str:
    if need.is_rolled:
        return f"{verb} on {need.number} or less".replace("-", "−")
    return f"{verb} without a roll" if need.cell else f"Can't {verb.lower()}"


def _why(volley: Volley, need: Need, more: str = "") -> str:
    terms = [f"{need.cell or 'Blank'} for {need.row} at {volley.weapon.band_name(volley.band)} inches"]
    if need.is_rolled:
        terms += [f"{signed(change)} {reason}" for reason, change in need.modifiers]
    elif need.modifiers:
        terms.append("which ignores modifiers")
    return small(", ".join(terms) + more)


def _needs(volley: Volley) -> list[tuple[str, Need]]:
    screen = [("Flare", volley.to_flare)] if volley.to_flare else []
    return [*screen, ("Hit", volley.to_hit), ("Penetrate", volley.to_penetrate)]


def _outcome(volley: Volley, result: Result) -> str:
    points = result.penetrations.successes
    if volley.to_flare and not result.hits.tries:
        return "The screen flares" if result.screen.successes else "The screen holds"
    if not points:
        return "No penetration" if result.hits.successes else "No hits"
    if result.chart and result.casualties:
        return "It explodes" if result.chart[1] == EXPLODES else "It is destroyed"
    if volley.kind == "squad":
        return counted(result.casualties, "casualty", "casualties")
    if volley.kind == "robots":
        carried = f", {counted(result.carried, 'penetration')} carried" * bool(result.carried)
        return f"{counted(result.casualties, 'robot')} destroyed{carried}"
    return counted(points, "damage point") + ", no special damage" * bool(result.chart and not result.damage)


def _tally(volley: Volley, result: Result) -> str:
    screen = ["the screen flared"] * result.screen.successes
    counts = (counted(result.hits.successes, "hit"), counted(result.penetrations.successes, "penetration"))
    return ", ".join([*screen, *counts])


def summary(volley: Volley, result: Result, unit: Unit | None) -> str:
    damage = "".join(f" {damage.result}." for _, damage in result.damage)
    practice = " (practice numbers)" * volley.uses_practice
    return f"{_outcome(volley, result)}: {_order(volley, unit)}{practice}; {_tally(volley, result)}.{damage}"


def _drawn(face: int, is_success: bool) -> str:
    return die(10, face, f"**{face}**") if is_success else die(10, face, str(face), MISSED)


def _written(face: int, is_success: bool) -> str:
    return f"*{face}*" if is_success else str(face)


def _faces(need: Need, rolls: Rolls, group: int, show: Callable[[int, bool], str]) -> str:
    shown = [show(face, face <= need.number) for face in rolls.faces]
    return " · ".join(" ".join(shown[start : start + group]) for start in range(0, len(shown), group))


def result_message(volley: Volley, result: Result, unit: Unit | None) -> Reply:
    sections, listing, is_cut = [], [summary(volley, result, unit), "A success is between asterisks."], False
    stages = [result.screen] * bool(volley.to_flare) + [result.hits, result.penetrations]
    for (verb, need), rolls in zip(_needs(volley), stages, strict=True):
        is_per_hit = verb == "Penetrate"
        group = volley.weapon.dice if is_per_hit and volley.weapon.dice > 1 else 10
        title = _needed(verb, need) + f": {rolls.successes} of {rolls.tries}" * bool(rolls.tries)
        lines = [_why(volley, need, f" ({volley.weapon.dice}d10 a hit)" * is_per_hit)]
        if len(rolls.faces) > DICE_SHOWN:
            lines.append("The dice are in the file.")
            is_cut = True
        elif rolls.faces:
            lines.append(f"🎲 {_faces(need, rolls, group, _drawn)}")
        sections.append(Section(title, "\n".join(lines)))
        listing += ["", title, _faces(need, rolls, group, _written)]
    text = _tally(volley, result).capitalize() + "."
    if result.chart and volley.special:
        face, cell = result.chart
        says = "an explosion" if cell == EXPLODES else f"{counted(int(cell), 'roll')} of special damage"
        lines = [f"🎲 {face} for {counted(result.penetrations.successes, 'damage point')}: {says}"]
        text += "".join(f"\n💥 {escape(damage.result)} (rolled {roll})" for roll, damage in result.damage)
        sections.append(Section(f"Vehicle chart, for {escape(volley.special.name)}", "\n".join(lines)))
    elif result.casualties == volley.figures and not volley.special:
        text += " That is every figure under fire."
    elif result.casualties > 1 and volley.figures is None:
        text += " If fewer figures are under fire, they all fall: `figures:3` says how many."
    card = _card(volley, unit, _outcome(volley, result), text, sections)
    card.colour = Colour.GOOD if result.penetrations.successes else Colour.QUIET
    file = File("volley.txt", "\n".join([*listing, ""]).encode(), "Every die of the volley")
    return Reply(card=card, files=[file] * is_cut)


def _thresholds(volley: Volley, odds: Odds) -> tuple[str, list[str]]:
    """The average, and the chance of each of a few results spread over what is likely."""
    is_figures = volley.kind in ("squad", "robots")
    noun = ("casualty", "casualties") if is_figures else ("damage point",)

    def value(points: int) -> int:
        return casualties_of(volley, points) if is_figures else points

    total = left = sum(odds.ways)
    at_least: dict[int, int] = {}
    for points, ways in enumerate(odds.ways):
        at_least.setdefault(value(points), left)
        left -= ways
    likely = [count for count, ways in at_least.items() if count > 1 and total < 100 * ways < 99 * total]
    shown = [1, *likely[:: -(-len(likely) // THRESHOLDS_SHOWN) or 1]]
    lines = [
        f"**{percent(Fraction(at_least.get(n, 0), total))}** at least {counted(n, *noun)}" for n in shown
    ]
    return f"{float(odds.mean(value)):.2f} {counted(2, *noun)[2:]} on average", lines


def odds_card(volley: Volley, unit: Unit | None) -> Card:
    odds = odds_of(volley)
    title, lines = _thresholds(volley, odds)
    lines.insert(0, f"**{percent(odds.any_hit)}** at least 1 hit")
    lines[:0] = [f"**{percent(odds.flare)}** the screen flares"] * bool(volley.to_flare)
    if volley.special:
        damaged, explodes, destroyed = map(percent, vehicle_odds(volley, odds))
        lines += [title, f"**{damaged}** special damage, as {escape(volley.special.name)}"]
        lines.append(f"**{explodes}** it explodes")
        title = f"{destroyed} to destroy it"
    sections = [Section(_needed(verb, need), _why(volley, need)) for verb, need in _needs(volley)]
    return _card(volley, unit, title, "\n".join(lines), sections)
