"""Questions that the state of the game answers: my gear, the time, the ways out, what an edge is."""

from collections.abc import Callable, Sequence

from games.adventure.intents import AskGame
from games.adventure.pack.general import general
from games.adventure.play import difficulty
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import entities, surroundings
from games.adventure.world.state import Episode, Hero
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.odds import percent
from games.operation_future.sheets.sheet import Sheet
from games.references import ref
from games.text import capitalised, counted, find_exact, listed

MOST_LISTED = 12


def answer(referee: EpisodeReferee, intent: AskGame) -> None:
    episode = referee.state
    hero = entities.hero_called(episode, intent.subject) or referee.hero
    if intent.about == "clues" and episode.place:
        return review(referee)
    if intent.about == "gear" and episode.place:
        return referee.say(_carried(episode, hero))
    crew = [each.sheet for each in episode.crew]
    of_sheets = of_a_sheet(intent, hero.sheet, crew, episode.ship, episode.rules)
    if of_sheets or not episode.place:
        return referee.say(of_sheets or ref(fill(episode, f"{episode.story.hook} {episode.story.stakes}")))
    return referee.say(_OF_THE_EPISODE.get(intent.about, _aim)(episode, hero))


def of_a_sheet(intent: AskGame, sheet: Sheet, crew: Sequence[Sheet], ship: Sheet, rules: HouseRules) -> str:
    """The answers that are the same in an episode and in a season. Nothing, for any other question."""
    name = ref(sheet.name)
    match intent.about:
        case "rule":
            return general().rules.get(intent.subject, "")
        case "gear":
            return f"{name} has {_some([str(item) for item in sheet.gear]) or 'only what is in any pocket'}."
        case "points":
            others = "".join(f", {ref(each.name)} {each.hero_points}" for each in crew if each is not sheet)
            return (
                f"{name} has {counted(sheet.hero_points, 'Hero Point')}{others}. "
                f"{general().rules['hero point']}"
            )
        case "health":
            return f"{name} is {rules.rank_name(sheet.damage) if sheet.damage else 'unhurt'}."
        case "skills":
            return _skills(sheet, crew, intent.subject)
        case "ship":
            state = rules.rank_name(ship.damage) if ship.damage else "in good order"
            fitted = f"She has {_some(ship.abilities)}, besides" if ship.abilities else "She has"
            hold = f" In the hold: {_some([item.name for item in ship.gear])}." if ship.gear else ""
            return (
                f"Your ship is {ship.name}, and is {state}. {fitted} the usual guns, sensors and radio.{hold}"
            )
    return ""


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_LISTED
    return listed([*names[:MOST_LISTED], *[f"{more} more"] * (more > 0)])


def _skills(sheet: Sheet, crew: Sequence[Sheet], skill: str) -> str:
    def rank(each: Sheet) -> int:
        return each.skills.get(find_exact(skill, each.skills) or "", 0)

    if skill and not skill.startswith(entities.HERO):
        return (
            f"{skill}: {listed([f'{ref(each.name)} {rank(each)}' for each in sorted(crew, key=rank)[::-1]])}."
        )
    stats = ", ".join(f"{stat} {value}" for stat, value in sheet.stats.items())
    skills = _some([f"{name} {sheet.skills[name]}" for name in sheet.best_skills()])
    return f"{ref(sheet.name)} has {skills or 'no skills yet'}. {stats}".strip() + "." * bool(stats)


def _carried(episode: Episode, hero: Hero) -> str:
    names = [
        ref(thing.name) + " (worn)" * ("worn" in thing.standing.states)
        for thing in entities.carried_by(episode, hero)
    ]
    pockets = "the usual odds and ends: a comm, a torch, a knife and a sidearm"
    edges = f" The crew have {counted(episode.edges, 'edge')}." if episode.edges else ""
    return f"{ref(hero.name)} has {_some(names)}{', besides ' * bool(names)}{pockets}.{edges}"


def review(referee: EpisodeReferee) -> None:
    episode = referee.state
    leads = [
        episode.scenario.places[place].name
        for place in surroundings.routes(episode, referee.place)
        if surroundings.has_leads(episode, place)
    ]
    referee.report(
        facts.Reviewed(aim=surroundings.aim(episode), clues=surroundings.clues(episode), leads=leads)
    )


def _aim(episode: Episode, hero: Hero) -> str:
    return ref(fill(episode, f"{surroundings.aim(episode)} {episode.story.stakes}".strip()))


def _clock(episode: Episode, hero: Hero) -> str:
    return (
        f"The villain's clock is at {episode.clock} of {episode.clock_size}. Once it is full the villain has "
        "all but won, and you get only a last chance. A roll against an obstacle moves it 1, and a miss 1 "
        "more. Looking and talking cost nothing, and I warn you if a walk takes time."
    )


def _company(episode: Episode, hero: Hero) -> str:
    place = episode.place_of(hero)
    names = [person.name for person in surroundings.people(episode, place).values()]
    names += [each.name for each in entities.things_at(episode, place) if "folk" in each.traits]
    return f"Besides the crew: {listed(names)}." if names else "There is nobody here but the crew."


def _whereabouts(episode: Episode, hero: Hero) -> str:
    places = dict.fromkeys(episode.place_of(each) for each in (hero, *episode.crew))
    if len(places) == 1:
        together = ", all together" * (len(episode.crew) > 1)
        return f"You are at {episode.scenario.places[episode.place_of(hero)].name}{together}."
    return " ".join(
        f"{episode.scenario.places[place].name}: "
        f"{listed([ref(each.name) for each in episode.crew_at(place)])}."
        for place in places
    )


def _exits(episode: Episode, hero: Hero) -> str:
    ways = [
        episode.scenario.places[to].name + ("" if episode.holds(exit.needs) else " (shut for now)")
        for to, exit in surroundings.exits(episode, episode.place_of(hero)).items()
    ]
    return (
        f"From here the ways lead to {listed(ways)}." if ways else "There is no way on until this is settled."
    )


def _options(episode: Episode, hero: Hero) -> str:
    place = episode.place_of(hero)
    obstacles = surroundings.obstacles(episode, place)
    if urgent := surroundings.urgent_obstacle(episode, place):
        ways = [f"“{way.label}”" for way in obstacles[urgent].ways if episode.holds(way.when)][:3]
        instance = f" You might try {listed(ways, 'or')}, or a plan of your own." if ways else ""
        return f"What is in front of you: {obstacles[urgent].name}.{instance}"
    ideas = [f"“{each.label}”" for each in surroundings.choices(episode, place).values()]
    ideas += [f"“{each.name}”" for id, each in obstacles.items() if id in episode.story.obstacles]
    for verb, _, id in (key.partition(".") for key in surroundings.free_leads(episode, place)):
        person = episode.scenario.topics[id][0] if verb == "ask" else id
        named = episode.story.things[id] if verb == "look" else episode.story.people[person]
        ideas.append(f"{'a look at' if verb == 'look' else 'a word with'} {named.name}")
    left = f"Still to try here: {listed(list(dict.fromkeys(ideas))[:5])}." if ideas else _exits(episode, hero)
    return f"{ref(fill(episode, surroundings.aim(episode)))} {left}".strip()


def _odds(episode: Episode, hero: Hero) -> str:
    turn = hero.ruling or (episode.turn if episode.phase == "choose" and not hero.elsewhere else None)
    if turn is None:
        return "Say what you try, and you will see the odds and the stakes before any die is rolled."
    offers = difficulty.offers_to(episode, hero, turn)
    best = (
        difficulty.offer_for_idea(episode, turn) if turn.idea else max(offers.values(), key=lambda o: o.odds)
    )
    at_stake = episode.scenario.obstacle(episode.facing_in(turn)).at_stake or "you lose a little time"
    return (
        f"{capitalised(best.means.stat)} + {ref(best.means.skill)} against TN {best.tn} is "
        f"{percent(best.odds)}, "
        f"for “{ref(best.means.label)}”. If it fails, {ref(fill(episode, at_stake)).rstrip('.')}."
    )


def _turn(episode: Episode, hero: Hero) -> str:
    if not episode.is_between_rolls:
        return f"{ref(episode.hero.name)}'s last roll has still to be answered. Anyone may look and talk."
    if fight := episode.fight:
        return (
            f"Yet to act this round: {listed([ref(episode.heroes[each].name) for each in fight.yet_to_act])}."
        )
    return "There are no turns outside a fight. Anyone may say what they do."


def _money(episode: Episode, hero: Hero) -> str:
    return "You have enough in your pockets for a drink or a small bribe. Nobody counts it during an episode."


_OF_THE_EPISODE: dict[str, Callable[[Episode, Hero], str]] = {
    "clock": _clock,
    "company": _company,
    "crew": _whereabouts,
    "whereabouts": _whereabouts,
    "exits": _exits,
    "options": _options,
    "odds": _odds,
    "turn": _turn,
    "money": _money,
}
