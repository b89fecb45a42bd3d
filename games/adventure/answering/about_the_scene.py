"""Questions about the fiction. They are answered from the world, the story or the oracle, and remembered."""

import re

from games.adventure.answering import looking
from games.adventure.intents import AskScene
from games.adventure.pack import lexicon
from games.adventure.pack.sights import sight_of
from games.adventure.pack.verbs import verbs
from games.adventure.play import changing
from games.adventure.telling import describing
from games.adventure.telling.referee import EpisodeReferee, Gap, fill
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.entities import UNMADE, Entity
from games.adventure.world.state import Episode
from games.oracle.generators import ODDS
from games.references import quoting, ref
from games.text import capitalised, listed


def answer(referee: EpisodeReferee, intent: AskScene) -> None:
    {
        "known": _recall,
        "where": _where,
        "state": _state,
        "progress": _progress,
        "which": _which,
        "is there": _is_there,
        "yes or no": _yes_or_no,
        "might": _encourage,
        "open": _hand_back,
        "secret": _keep_secret,
        "the rest": _leave_the_rest,
        "ahead": _tell_what_is_ahead,
    }[intent.how](referee, intent)


def _recall(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, hero = referee.state, referee.hero
    every = knowledge.within_reach(episode, hero) if episode.place else knowledge.in_the_story(episode)
    known = next((each for each in every if each.key == intent.subject), None)
    if known is None:
        return _keep_secret(referee, intent.model_copy(update={"subject": ""}))
    if known.subject in episode.story.things:
        hero.minding = known.subject
    if intent.is_near:
        looking.own_up_to_a_guess(referee)
    return referee.say(ref(known.text if known.sort == "truth" else fill(episode, known.text, hero)))


def _thing_called(referee: EpisodeReferee, id: str) -> Entity | None:
    every = entities.every_thing(referee.state, referee.place)
    return entities.find(referee.state, referee.hero, id) or next(
        (each for each in every if each.id == id), None
    )


def _where(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, id = referee.state, intent.subject
    if id in episode.story.people:
        return referee.say(_where_is_person(episode, referee.place, id))
    thing = _thing_called(referee, id)
    if thing is None:
        return _keep_secret(referee, intent.model_copy(update={"subject": ""}))
    referee.hero.minding = thing.id
    here = describing.about("{Thing} {is} right here, and none of you has taken {it}.", thing)
    return referee.say(describing.whereabouts(episode, thing) or here)


def _where_is_person(episode: Episode, place: str, id: str) -> str:
    name = capitalised(episode.story.people[id].name)
    if id in surroundings.people(episode, place):
        return f"{name} is here with you."
    for known in (each for each in episode.scenario.places if each in episode.facts):
        if id in surroundings.people(episode, known) and known in surroundings.routes(episode, place):
            return f"{name} was at {episode.scenario.places[known].name}, when you last looked."
    return f"{name} isn't here, and you can't tell where from where you stand."


def _state(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, state = referee.state, intent.aspect
    if intent.subject in episode.story.people:
        name, mood = (
            episode.story.people[intent.subject].name,
            surroundings.attitude_of(episode, intent.subject),
        )
        manner = {"hostile": "is against you", "wary": "is wary of you", "friendly": "is on your side"}[mood]
        return referee.say(
            f"{capitalised(name)} {manner}. {describing.grudges_of(episode, intent.subject)}".strip()
        )
    thing = _thing_called(referee, intent.subject)
    if thing is None or state not in verbs().states:
        return _hand_back(referee, intent)
    referee.hero.minding = thing.id
    if state in thing.standing.states:
        return referee.say(describing.state_of(thing, state))
    otherwise = verbs().states[state].otherwise or "{Thing} {is} just as you found {it}"
    return referee.say(describing.about(f"{otherwise}.", thing))


def _progress(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, id = referee.state, intent.subject
    choice = episode.story.choices.get(id)
    name = choice.label if choice else episode.scenario.obstacle(id).name
    if id in episode.facts:
        referee.say(f"Yes. You have seen to that: “{name}”.")
    elif f"failed {id}" in episode.facts:
        referee.say(f"No. That was tried, and it went wrong: “{name}”.")
    else:
        referee.say(f"Not yet. That is still to be done: “{name}”.")


def _tell_what_is_ahead(referee: EpisodeReferee, intent: AskScene) -> None:
    obstacle = surroundings.obstacles(referee.state, referee.place).get(intent.subject)
    return referee.read(obstacle.prompt) if obstacle else _leave_the_rest(referee, intent)


def _which(referee: EpisodeReferee, intent: AskScene) -> None:
    """“Is there anything that burns?”"""
    things = entities.things_at(referee.state, referee.place)
    loose = [
        each for each in things if not each.standing.keeper and not entities.is_carried(each, referee.hero)
    ]
    names = [ref(each.name) for each in loose if intent.aspect in each.traits and not each.standing.holder]
    referee.say(f"There is {listed(names[:5])}." if names else "Nothing of that kind is lying about here.")


def _asks_the_oracle(referee: EpisodeReferee, odds: str) -> bool:
    """Picked and not rolled, so that it counts for nothing in /luck."""
    return referee.dice.pick(range(100)) < ODDS[odds]


def _odds_of_finding(episode: Episode, place: str, name: str) -> str:
    noun, words = lexicon.singular(lexicon.head_of(name)), lexicon.lexicon()
    if noun in words.at_hand[sight_of(episode.scenario.places[place])]:
        return "almost certain"
    if noun in words.at_hand["unlikely"]:
        return "long shot"
    return "likely" if "portable" in lexicon.traits_of(name) else "unlikely"


def _is_there(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, hero, name = referee.state, referee.hero, intent.aspect
    bare = re.sub(r"(?i)^(?:an?|any|some|another) ", "", name)
    is_are = "are" if lexicon.is_plural(bare) else "is"
    is_a_way_or_a_person = not lexicon.traits_of(bare).isdisjoint(("folk", "openable")) and (
        "portable" not in lexicon.traits_of(bare)
    )
    # The oracle may add furniture, but not a witness or a back door, on which a plot could turn.
    if is_a_way_or_a_person or not _asks_the_oracle(referee, _odds_of_finding(episode, referee.place, bare)):
        text, subject = f"No, you can see no {ref(quoting(hero.player, bare))} here.", ""
    else:
        thing = entities.find(episode, hero, UNMADE + bare)
        assert thing
        subject = hero.minding = entities.kept(episode, thing, referee.place).id
        article = re.match(r"(?i)(?:an?|another) ", name)
        text = f"Yes, there {is_are} {article[0] if article else ''}{ref(quoting(hero.player, bare))} here."
    referee.say(ref(changing.settle(referee, text, "oracle", subject, intent.words).text))


def _yes_or_no(referee: EpisodeReferee, intent: AskScene) -> None:
    is_yes = _asks_the_oracle(referee, "even")
    text = f"Yes: {ref(intent.aspect)}." if is_yes else "No, not as far as you can tell."
    referee.say(ref(changing.settle(referee, text, "oracle", "", intent.words).text))
    referee.gap = Gap("")


def _encourage(referee: EpisodeReferee, intent: AskScene) -> None:
    referee.say("That might well work. Say how you go about it, and you will see the odds before you roll.")


def _hand_back(referee: EpisodeReferee, intent: AskScene) -> None:
    referee.hero.open_question, referee.gap = intent.words, Gap("")
    referee.say("The story leaves that open, so you tell me. Whatever you say is true from now on.")


def _leave_the_rest(referee: EpisodeReferee, intent: AskScene) -> None:
    referee.say("As for the rest, you can't tell from here.")


def _keep_secret(referee: EpisodeReferee, intent: AskScene) -> None:
    episode, source = referee.state, intent.subject
    lead = ""
    if source in episode.story.people:
        lead = f" {capitalised(episode.story.people[source].name)} might say, if you asked."
    elif source in episode.story.things:
        lead = f" A closer look at {episode.story.things[source].name} might help."
    referee.say(f"You can't tell from here.{lead or ' It is something that you will have to find out.'}")
