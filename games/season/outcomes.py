"""What a storylet's outcome changes."""

from games.operation_future import damage, hero_points
from games.operation_future.sheet import MAX_ITEMS, MAX_SKILLS, Item, Sheet
from games.references import ref
from games.season import casting, factions
from games.season.host import Host
from games.season.state import Flag, Scene
from games.season.storylets import Outcome, Storylet
from games.text import counted, find_exact


def harm(host: Host, sheet: Sheet, ranks: int) -> None:
    """A minus mends. Nothing on the way puts anyone out of the job ahead."""
    rules, before = host.season.rules, sheet.damage
    damage.heal(sheet, max(0, -ranks), rules)
    sheet.damage = max(sheet.damage, min(rules.down - 1, sheet.damage + max(0, ranks)))
    if sheet.damage != before:
        host.tell("note", f"{ref(sheet.name)} is {rules.rank_name(sheet.damage)}.")


def stow(host: Host, sheet: Sheet, name: str) -> None:
    if len(sheet.gear) < MAX_ITEMS:
        sheet.gear.append(Item(name=name))
        host.tell(
            "gain",
            f"Into the hold: {name}." if sheet is host.season.ship else f"{ref(sheet.name)} gains {name}.",
        )


def fit(host: Host, feature: str) -> None:
    ship = host.season.ship
    if len(ship.abilities) < MAX_SKILLS and not find_exact(feature, ship.abilities):
        ship.abilities.append(feature)
        host.tell("gain", f"{ship.name} has a new Special Feature: {feature}.")


def _change_belongings(host: Host, scene: Scene, outcome: Outcome) -> None:
    season, hero = host.season, host.season.crew[scene.player]
    host.pay(outcome.credits)
    for sheet, ranks in ((season.ship, outcome.ship), (hero.sheet, outcome.hurt)):
        if ranks:
            harm(host, sheet, ranks)
    if outcome.points and hero_points.award(hero.sheet, outcome.points):
        host.tell("gain", f"{ref(hero.name)} earns a Hero Point.")
    lost = next((item for item in season.ship.gear if item.name == scene.cast.get("cargo")), None)
    if outcome.loses_cargo and lost:
        season.ship.gear.remove(lost)
        host.tell("note", f"Gone from the hold: {lost.name}.")
    for sheet, thing in ((season.ship, outcome.cargo), (hero.sheet, outcome.gear)):
        if thing:
            stow(host, sheet, thing)
    if outcome.feature:
        fit(host, outcome.feature)


def _change_the_sector(host: Host, scene: Scene, storylet: Storylet, outcome: Outcome) -> None:
    season = host.season
    if scene.faction is not None:
        faction = season.factions[scene.faction]
        host.shift_standing(faction, outcome.standing)
        if outcome.clock:
            host.tell(
                "note",
                f"The plans of {faction.name} {'gain ground' if outcome.clock > 0 else 'are set back'}.",
            )
            factions.advance(host, faction, outcome.clock)
    name = casting.filled(season, f" {{{storylet.subject}}}").strip()
    if outcome.catches:
        host.remember(name, "caught", scene.cast["grudge"])
    elif outcome.befriends:
        host.remember(name, "friend", casting.filled(season, outcome.befriends))
    elif outcome.wrongs:
        host.remember(
            name,
            "villain" if storylet.subject == "villain" else "foe",
            casting.filled(season, outcome.wrongs),
        )
    if outcome.sets:
        season.flags[outcome.sets] = Flag(set_on=season.episodes, stranger=scene.cast.get("stranger", ""))


def apply(host: Host, storylet: Storylet, outcome: Outcome) -> None:
    season, scene, journey = host.season, host.season.scene, host.season.journey
    assert scene and journey
    host.tell("story", casting.filled(season, outcome.text))
    _change_belongings(host, scene, outcome)
    _change_the_sector(host, scene, storylet, outcome)
    if outcome.edges:
        journey.edges += outcome.edges
        host.tell("gain", f"You gain {counted(outcome.edges, 'edge')} for the job ahead.")
    if outcome.delay and not journey.is_delayed:
        journey.is_delayed = True
        host.tell("note", "You will arrive late: the villain's clock starts at 1.")
    if outcome.memory:
        host.record(casting.filled(season, outcome.memory), scene.player)
    if not scene.id and (bond := season.crew[scene.player].bond):
        bond.step, bond.settled = bond.step + 1, outcome.settles or ""
