"""What a storylet's outcome changes."""

from games.operation_future.sheets import damage, hero_points
from games.operation_future.sheets.sheet import MAX_ITEMS, MAX_SKILLS, Item, Sheet
from games.references import ref
from games.season import casting, factions
from games.season.referee import SeasonReferee
from games.season.state import Flag, Scene
from games.season.storylets import Outcome, Storylet
from games.text import counted, find_exact


def harm(referee: SeasonReferee, sheet: Sheet, ranks: int) -> None:
    """A minus mends. Nothing on the way puts anyone out of the job ahead."""
    rules, before = referee.state.rules, sheet.damage
    damage.heal(sheet, max(0, -ranks), rules)
    sheet.damage = max(sheet.damage, min(rules.down - 1, sheet.damage + max(0, ranks)))
    if sheet.damage != before:
        referee.narrate("note", f"{ref(sheet.name)} is {rules.rank_name(sheet.damage)}.")


def stow(referee: SeasonReferee, sheet: Sheet, name: str) -> None:
    if len(sheet.gear) < MAX_ITEMS:
        sheet.gear.append(Item(name=name))
        referee.narrate(
            "gain",
            f"Into the hold: {name}." if sheet is referee.state.ship else f"{ref(sheet.name)} gains {name}.",
        )


def fit(referee: SeasonReferee, feature: str) -> None:
    ship = referee.state.ship
    if len(ship.abilities) < MAX_SKILLS and not find_exact(feature, ship.abilities):
        ship.abilities.append(feature)
        referee.narrate("gain", f"{ship.name} has a new Special Feature: {feature}.")


def _change_belongings(referee: SeasonReferee, scene: Scene, outcome: Outcome) -> None:
    season, hero = referee.state, referee.state.crew[scene.player]
    referee.pay(outcome.credits)
    for sheet, ranks in ((season.ship, outcome.ship), (hero.sheet, outcome.hurt)):
        if ranks:
            harm(referee, sheet, ranks)
    if outcome.points and hero_points.award(hero.sheet, outcome.points):
        referee.narrate("gain", f"{ref(hero.name)} earns a Hero Point.")
    lost = next((item for item in season.ship.gear if item.name == scene.cast.get("cargo")), None)
    if outcome.loses_cargo and lost:
        season.ship.gear.remove(lost)
        referee.narrate("note", f"Gone from the hold: {lost.name}.")
    for sheet, thing in ((season.ship, outcome.cargo), (hero.sheet, outcome.gear)):
        if thing:
            stow(referee, sheet, thing)
    if outcome.feature:
        fit(referee, outcome.feature)


def _change_the_sector(referee: SeasonReferee, scene: Scene, storylet: Storylet, outcome: Outcome) -> None:
    season = referee.state
    if scene.faction is not None:
        faction = season.factions[scene.faction]
        referee.shift_standing(faction, outcome.standing)
        if outcome.clock:
            referee.narrate(
                "note",
                f"The plans of {faction.name} {'gain ground' if outcome.clock > 0 else 'are set back'}.",
            )
            factions.advance(referee, faction, outcome.clock)
    name = casting.filled(season, f" {{{storylet.subject}}}").strip()
    if outcome.catches:
        referee.remember(name, "caught", scene.cast["grudge"])
    elif outcome.befriends:
        referee.remember(name, "friend", casting.filled(season, outcome.befriends))
    elif outcome.wrongs:
        referee.remember(
            name,
            "villain" if storylet.subject == "villain" else "foe",
            casting.filled(season, outcome.wrongs),
        )
    if outcome.sets:
        season.flags[outcome.sets] = Flag(set_on=season.episodes, stranger=scene.cast.get("stranger", ""))


def apply(referee: SeasonReferee, storylet: Storylet, outcome: Outcome) -> None:
    season, scene, journey = referee.state, referee.state.scene, referee.state.journey
    assert scene and journey
    referee.narrate("story", casting.filled(season, outcome.text))
    _change_belongings(referee, scene, outcome)
    _change_the_sector(referee, scene, storylet, outcome)
    if outcome.edges:
        journey.edges += outcome.edges
        referee.narrate("gain", f"You gain {counted(outcome.edges, 'edge')} for the job ahead.")
    if outcome.delay and not journey.is_delayed:
        journey.is_delayed = True
        referee.narrate("note", "You will arrive late: the villain's clock starts at 1.")
    if outcome.memory:
        referee.record(casting.filled(season, outcome.memory), scene.player)
    if not scene.id and (bond := season.crew[scene.player].bond):
        bond.step, bond.settled = bond.step + 1, outcome.settles or ""
