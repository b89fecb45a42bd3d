"""Walking, together or alone. The crew gather for any door with no way back."""

import re

from games.adventure.answering import queries
from games.adventure.intents import Go
from games.adventure.pack.entities import Exit
from games.adventure.pack.logic import read_condition
from games.adventure.play import effects, flow, gathering
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.references import ref
from games.text import listed


def label_for(episode: Episode, origin: str, to: str) -> str:
    exit = surroundings.exits(episode, origin).get(to)
    name = re.sub("^The ", "the ", episode.scenario.places[to].name)
    return (exit.label if exit else None) or f"Go to {name}"


def go(referee: EpisodeReferee, intent: Go) -> None:
    episode, origin, to = referee.state, referee.place, intent.to
    if not to:
        return ask_where(referee, "Where to? These are the ways from here.", intent)
    if to == origin:
        return referee.say(f"You are there now: this is {episode.scenario.places[to].name}.")
    route = surroundings.routes(episode, origin).get(to)
    if route is None and not episode.crew_at(to):
        return _explain_why_not(referee, to)
    if queries.is_held_up(referee) or _is_detained(referee):
        return None
    if not referee.is_sure and _needs_asking(referee, intent):
        return confirm(referee, intent)
    return _set_out(referee, intent, route or [])


def _needs_asking(referee: EpisodeReferee, intent: Go) -> bool:
    episode, origin = referee.state, referee.place
    is_anyone_busy = any(hero.ruling for hero in episode.crew) or episode.is_split
    is_simple = not (intent.alone or is_anyone_busy or _is_anything_left(episode, origin))
    if intent.is_plain and is_simple and not surroundings.holds_finale(episode, intent.to):
        return False
    return bool(surroundings.warning_for(episode, origin, intent.to))


def _is_anything_left(episode: Episode, place: str) -> bool:
    has_choices = any(not each.rash for each in surroundings.choices(episode, place).values())
    return has_choices or any(id in episode.story.obstacles for id in surroundings.obstacles(episode, place))


def _is_detained(referee: EpisodeReferee) -> bool:
    episode, origin = referee.state, referee.place
    is_fighting = origin == episode.place and not flow.may_turn_away(episode)
    if is_fighting or surroundings.stops_crew(episode, origin):
        first = episode.facing if is_fighting else surroundings.urgent_obstacle(episode, origin)
        queries.say_what_comes_first(referee, first)
        return True
    return False


def confirm(referee: EpisodeReferee, intent: Go) -> None:
    episode, origin = referee.state, referee.place
    if intent.to not in surroundings.routes(episode, origin):
        return (
            ask_where(referee, "Where to?", intent) if not intent.to else _explain_why_not(referee, intent.to)
        )
    label = label_for(episode, origin, intent.to)
    notes = [surroundings.warning_for(episode, origin, intent.to) or "The way is open."]
    if not surroundings.has_way_back(episode, origin, intent.to) and len(episode.crew) > 1:
        notes.append(
            "So the crew can't split up for it: all of you go." if intent.alone else "All of you go."
        )
        waiting = [ref(hero.name) for hero in episode.crew if hero.ruling and hero is not referee.hero]
        notes += [f"That would leave a roll unmade, for {listed(waiting)}."] * bool(waiting)
    return queries.put(referee, f"{label}? {' '.join(notes)}", {label: intent})


def ask_where(referee: EpisodeReferee, question: str, intent: Go) -> None:
    episode, origin = referee.state, referee.place
    near, routes = surroundings.exits(episode, origin), surroundings.routes(episode, origin)
    open_ways = sorted((to for to in near if to in routes), key=lambda to: to in episode.facts)
    if not open_ways and near:
        return _explain_why_not(referee, next(iter(near)))
    if not open_ways:
        return referee.say("There is no way on from here just now. What is in front of you comes first.")
    if len(open_ways) == 1:
        return confirm(referee, intent.model_copy(update={"to": open_ways[0]}))
    answers = {label_for(episode, origin, to): intent.model_copy(update={"to": to}) for to in open_ways}
    if any(surroundings.warning_for(episode, origin, to) for to in open_ways):
        question += " There may be no turning back."
    return queries.put(referee, question, answers)


def _explain_why_not(referee: EpisodeReferee, to: str) -> None:
    episode, origin = referee.state, referee.place
    exit = surroundings.exits(episode, origin).get(to)
    if exit is None:
        was_there = to in episode.facts
        lack = (
            "There is no way back there from here."
            if was_there
            else "You can't get there straight from here."
        )
        for between in surroundings.routes(episode, origin):
            if between in episode.facts and (onward := surroundings.exits(episode, between).get(to)):
                name = episode.scenario.places[between].name
                shut = fill(episode, onward.shut or "", referee.hero)
                return referee.say(
                    f"The way there is through {name}, and isn't clear yet. {ref(shut)}".strip()
                )
        ways = [episode.scenario.places[each].name for each in surroundings.exits(episode, origin)]
        return referee.say(f"{lack} The ways on lead to {listed(ways)}." if ways else lack)
    referee.read(exit.shut or "That way is shut, for now.")
    episode.facts.add(f"barred {to}")
    wanted = {term.id for condition in exit.needs for term in read_condition(condition).terms if term.wanted}
    obstacles = surroundings.obstacles(episode, origin)
    first = surroundings.urgent_obstacle(episode, origin) or next(iter(sorted(wanted & {*obstacles})), None)
    if first and not referee.is_sure:
        referee.say(f"First: {obstacles[first].name}. Say how you go about it.", "aside")
    return None


def _party(referee: EpisodeReferee, intent: Go) -> list[Hero]:
    """Whoever has a ruling waiting is left to roll it, unless the door shuts behind the others."""
    episode, hero, origin = referee.state, referee.hero, referee.place
    if not episode.crew_at(intent.to) and not surroundings.has_way_back(episode, origin, intent.to):
        gathering.gather(referee)
        return episode.crew
    friends = [each for each in episode.crew_at(origin) if each is not hero]
    if intent.alone:
        if friends:
            referee.report(facts.CrewParted(how="went alone", heroes=[hero.name]))
        return [hero]
    if busy := [each.name for each in friends if each.ruling]:
        referee.report(facts.CrewParted(how="stayed", heroes=busy))
    return [hero, *(each for each in friends if not each.ruling)]


def _set_out(referee: EpisodeReferee, intent: Go, route: list[Exit]) -> None:
    """Known places are passed through without a word, unless something there or on the way stops the crew."""
    episode, origin, stop = referee.state, referee.place, intent.to
    gathering.cut_to(referee, origin, quietly=True)
    party = _party(referee, intent)
    for hero in episode.crew_at(origin):
        hero.elsewhere = "" if hero in party else origin
    for exit in route:
        if (passage := f"from {origin} to {exit.to}") not in episode.facts:
            referee.read(exit.text)
            effects.once(referee, passage, exit.then)
        origin = stop = exit.to
        if episode.bound_for or episode.is_late or surroundings.stops_crew(episode, stop):
            break
    if not episode.is_late:
        episode.bound_for = episode.bound_for or stop
    flow.turn_away(referee)


def gather(referee: EpisodeReferee) -> None:
    if not referee.state.is_split:
        referee.say("The crew are all together.")
    elif not queries.is_held_up(referee):
        gathering.cut_to(referee, referee.place)
        gathering.gather(referee)
        flow.turn_away(referee)


def turn_to(referee: EpisodeReferee, place: str) -> None:
    gathering.cut_to(referee, place)
    flow.turn_away(referee)
