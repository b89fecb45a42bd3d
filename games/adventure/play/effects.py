"""Changing the world: a story's effects, arriving somewhere, and the villain's clock."""

from collections.abc import Iterable

from games.adventure.pack.logic import LATE, read_effect
from games.adventure.play import difficulty, gathering
from games.adventure.telling import describing, facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import surroundings
from games.adventure.world.state import Episode
from games.adventure.world.surroundings import ATTITUDES, attitude_of
from games.operation_future.sheets import damage

# True once an effect has asked for the ending.
ENDED = "_ended"


def apply(referee: EpisodeReferee, effects: Iterable[str]) -> None:
    episode = referee.state
    for effect in map(read_effect, effects):
        verb, id = effect
        match verb:
            case "set":
                episode.facts.add(id)
            case "end":
                episode.facts.add(ENDED)
            case "learn":
                _learn(referee, id)
            case "go":
                gathering.gather(referee)
                episode.bound_for = id
            case "warm" | "cool":
                _sway(referee, id, 1 if verb == "warm" else -1)
            case "delay":
                tick(referee, 1)
            case "lull":
                upcoming = episode.story.front[episode.omens_told :]
                tick(referee, upcoming[0].at - episode.clock if upcoming else 0)
            case "harm":
                strike(referee, effect.amount(difficulty.HARM))
            case _:
                for _ in range(effect.amount()):
                    gain(referee, verb)


def once(referee: EpisodeReferee, fact: str, effects: Iterable[str]) -> None:
    if fact not in referee.state.facts:
        referee.state.facts.add(fact)
        apply(referee, effects)


def _learn(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    if id not in episode.facts:
        episode.facts.add(id)
        referee.report(facts.ClueLearned(clue=fill(episode, episode.story.clues[id])))


def _sway(referee: EpisodeReferee, person: str, steps: int) -> None:
    episode = referee.state
    before = attitude_of(episode, person)
    after = ATTITUDES[max(0, min(2, ATTITUDES.index(before) + steps))]
    if after != before:
        episode.facts.discard(f"{before} {person}")
        episode.facts.add(f"{after} {person}")
        name = episode.story.people[person].name
        referee.report(facts.AttitudeChanged.model_validate({"how": after, "person": name}))


def arrive(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    place, is_new = episode.scenario.places[id], id not in episode.facts
    if is_new and episode.place:
        recover(episode)
        episode.stage += 1
    episode.place, episode.talking_to, episode.facing = id, "", ""
    for hero in episode.crew_at(id):
        hero.talking_to = ""
    gathering.meet(episode)
    for hero in episode.crew_at(id):
        hero.query = None
    episode.step, episode.crew_size = 0, max(1, len(episode.crew))
    if is_new:
        is_climax = surroundings.holds_finale(episode, id)
        referee.report(facts.SceneBegan(number=episode.stage + 1, title=place.name, is_climax=is_climax))
    else:
        referee.report(facts.Returned(place=place.name))
    referee.read(surroundings.description(episode, in_full=is_new))
    referee.say("" if is_new else describing.changes_at(episode, id), "story")
    once(referee, id, place.then)


def recover(episode: Episode, ranks: int = 1) -> None:
    for hero in episode.crew:
        damage.heal(hero.sheet, ranks, episode.rules)
    # In a season the crew can only get a crippled ship flying. The rest takes a shipyard.
    patched = int(damage.is_down(episode.ship, episode.rules))
    damage.heal(episode.ship, patched if episode.in_season else ranks, episode.rules)


def strike(referee: EpisodeReferee, ranks: int) -> None:
    episode, hero = referee.state, referee.actor
    if hero and not damage.is_down(hero.sheet, episode.rules):
        referee.report(damage.wound(hero.sheet, ranks, episode.rules))
        episode.struck = hero.player


def tick(referee: EpisodeReferee, steps: int) -> None:
    """Move the villain's clock. It stops for good once it is full, or the story has ended."""
    episode = referee.state
    if episode.is_late or ENDED in episode.facts:
        return
    before, episode.clock = episode.clock, max(0, min(episode.clock_size, episode.clock + steps))
    if episode.clock != before:
        moved = episode.clock - before
        referee.report(facts.ClockMoved(steps=moved, filled=episode.clock, size=episode.clock_size))
    front = episode.story.front
    while episode.omens_told < len(front) and front[episode.omens_told].at <= episode.clock:
        step = front[episode.omens_told]
        episode.omens_told += 1
        if step is front[-1]:
            episode.facts.add(LATE)
            episode.bound_for = ""
        referee.read(step.text, kind="omen")
        apply(referee, step.then)


def gain(referee: EpisodeReferee, what: str) -> None:
    episode = referee.state
    if what == "time" and episode.clock and not episode.is_late:
        tick(referee, -1)
    elif what == "weakness" and episode.weaknesses < difficulty.MAX_WEAKNESSES:
        episode.weaknesses += 1
        referee.report(facts.Gained(how="weakness", count=episode.weaknesses))
    elif what == "mend":
        recover(episode)
        referee.report(facts.Gained(how="mend"))
    elif what == "tidy":
        episode.comebacks.pop(0)
        referee.report(facts.Gained(how="tidy"))
    else:  # A gain with nothing to act on is kept as an edge.
        episode.edges += 1
        referee.report(facts.Gained(how="edge"))
