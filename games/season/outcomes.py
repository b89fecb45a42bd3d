"""What a storylet's outcome changes."""

from games.adventure.pack.logic import Effect
from games.adventure.play.difficulty import HARM
from games.operation_future.sheets import damage, hero_points
from games.operation_future.sheets.sheet import MAX_ITEMS, MAX_SKILLS, Item, Sheet
from games.references import ref
from games.season import casting, factions
from games.season.world.referee import SeasonReferee
from games.season.world.state import Flag, Journey, Scene, Status
from games.season.writing.storylets import Outcome, Storylet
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


def _change_belongings(referee: SeasonReferee, scene: Scene, effect: Effect) -> None:
    season, hero = referee.state, referee.state.crew[scene.player]
    match effect.verb:
        case "earn" | "pay":
            referee.pay(effect.amount() * (1 if effect.verb == "earn" else -1))
        case "dent" | "repair":
            harm(referee, season.ship, effect.amount() * (1 if effect.verb == "dent" else -1))
        case "harm" | "mend":
            harm(referee, hero.sheet, effect.amount(HARM) if effect.verb == "harm" else -effect.amount())
        case "point" if hero_points.award(hero.sheet, 1):
            referee.narrate("gain", f"{ref(hero.name)} earns a Hero Point.")
        case "unload":
            for lost in [item for item in season.ship.gear if item.name == scene.cast.get("cargo")][:1]:
                season.ship.gear.remove(lost)
                referee.narrate("note", f"Gone from the hold: {lost.name}.")
        case "stow" | "give":
            stow(referee, season.ship if effect.verb == "stow" else hero.sheet, effect.id)
        case "fit":
            fit(referee, effect.id)


def _change_the_sector(referee: SeasonReferee, scene: Scene, storylet: Storylet, effect: Effect) -> None:
    season = referee.state
    faction = None if scene.faction is None else season.factions[scene.faction]
    name = casting.filled(season, f" {{{storylet.subject}}}").strip()
    match effect.verb:
        case "please" | "offend" if faction:
            referee.shift_standing(faction, effect.amount() * (1 if effect.verb == "please" else -1))
        case "hasten" | "hinder" if faction:
            is_gain = effect.verb == "hasten"
            referee.narrate(
                "note", f"The plans of {faction.name} {'gain ground' if is_gain else 'are set back'}."
            )
            factions.advance(referee, faction, 1 if is_gain else -1)
        case "catch":
            referee.remember(name, "caught", scene.cast["grudge"])
        case "lose":
            season.lose(name)
        case "befriend":
            referee.remember(name, "friend", casting.filled(season, effect.id))
        case "wrong":
            status: Status = "villain" if storylet.subject == "villain" else "foe"
            referee.remember(name, status, casting.filled(season, effect.id))
        case "set":
            season.flags[effect.id] = Flag(set_on=season.episodes, stranger=scene.cast.get("stranger", ""))


def _change_the_job_ahead(referee: SeasonReferee, journey: Journey, effect: Effect) -> None:
    if effect.verb == "edge":
        journey.edges += effect.amount()
        referee.narrate("gain", f"You gain {counted(effect.amount(), 'edge')} for the job ahead.")
    elif effect.verb == "delay" and not journey.is_delayed:
        journey.is_delayed = True
        referee.narrate("note", "You will arrive late: the villain's clock starts at 1.")


def apply(referee: SeasonReferee, storylet: Storylet, outcome: Outcome) -> None:
    season, scene, journey = referee.state, referee.state.scene, referee.state.journey
    assert scene and journey
    referee.narrate("story", casting.filled(season, outcome.text))
    for effect in outcome.effects:
        _change_belongings(referee, scene, effect)
        _change_the_sector(referee, scene, storylet, effect)
        _change_the_job_ahead(referee, journey, effect)
    if outcome.memory:
        referee.record(casting.filled(season, outcome.memory), scene.player)
    if not scene.id and (bond := season.crew[scene.player].bond):
        bond.step += 1
        if outcome.has("settle"):
            bond.settled = "well" if "settle well" in outcome.then else "badly"
