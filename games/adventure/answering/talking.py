"""Speaking to a person: a greeting, a topic, small talk, or words that they can only react to."""

import re

from games.adventure.answering import queries
from games.adventure.intents import Ask, Say
from games.adventure.pack.entities import Topic
from games.adventure.pack.logic import read_effect
from games.adventure.pack.scenario import SWAY
from games.adventure.play import effects, reactions
from games.adventure.telling import describing
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.passages import gist_of
from games.text import capitalised

_WORDS_ALONE_FAIL = ("plea", "order", "threat", "bribe", "lie")


def is_present(referee: EpisodeReferee, id: str) -> bool:
    """If not, it says so."""
    episode = referee.state
    if id not in surroundings.people(episode, referee.place):
        name = episode.story.people[id].name if id in episode.story.people else "them"
        # The prose may have someone in a place before there is anything that they can say in it.
        prose = re.findall(r"[A-Z]\w+", surroundings.description(episode, True, referee.place))
        is_in_view = not {*name.removeprefix("The ").split()}.isdisjoint(prose)
        absence = f"{capitalised(name)} has no ears for you just now."
        referee.say(absence if is_in_view else f"You look round for {name}, who isn't here.")
        return False
    return True


def ask(referee: EpisodeReferee, intent: Ask) -> None:
    episode, id = referee.state, intent.topic
    person_id, topic = episode.scenario.topics[id]
    if not is_present(referee, person_id):
        return
    reactions.turn_to(referee, person_id)
    if intent.is_near and episode.holds(topic.when):
        reactions.sidestep(referee, person_id)
    if not episode.holds(topic.when):
        reactions.react(referee, person_id, "question")
    elif id in episode.facts:
        _repeat(referee, person_id, topic.answer, intent.words)
    elif not episode.holds(topic.needs):
        _refuse(referee, person_id, id, topic.refuses)
    elif not referee.is_sure and _needs_asking(topic, intent):
        name = episode.story.people[person_id].name
        question = f"“{topic.label}” It will matter to {name}, and can't be unsaid. Do you say it?"
        queries.put(referee, question, {topic.label: intent})
    else:
        reactions.speak(referee, person_id, topic.answer)
        effects.once(referee, id, topic.then)


def _needs_asking(topic: Topic, intent: Ask) -> bool:
    if intent.is_a_question:
        return not surroundings.is_mere_knowledge(topic.then)
    return any(
        read_effect(each).verb in ("end", "go", "delay", "lull", "harm", "cool") for each in topic.then
    )


def _refuse(referee: EpisodeReferee, person_id: str, id: str, refusal: str | None) -> None:
    episode = referee.state
    if refusal and f"refused {id}" not in episode.facts:
        reactions.speak(referee, person_id, refusal)
    else:
        referee.say(
            f"{capitalised(episode.story.people[person_id].name)} still won't be drawn on that.", "story"
        )
    episode.facts.add(f"refused {id}")
    if not referee.is_sure:
        _hint_at_winning_over(referee, person_id)


def _hint_at_winning_over(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    if SWAY + id in surroundings.obstacles(episode, referee.place) and referee.is_first_telling(SWAY + id):
        referee.say(f"You could try to win over {episode.story.people[id].name}. Say how.", "aside")


def _repeat(referee: EpisodeReferee, id: str, speech: str, question: str) -> None:
    """Whoever asks again gets the gist."""
    name = capitalised(referee.state.story.people[id].name)
    referee.read(f"{name} reminds you: {gist_of(speech, question)}")


def _speak_once(referee: EpisodeReferee, id: str, speech: str, question: str) -> None:
    if referee.is_first_telling(id + speech):
        reactions.speak(referee, id, speech)
    else:
        _repeat(referee, id, speech, question)


def say(referee: EpisodeReferee, intent: Say) -> None:
    episode, id, act = referee.state, intent.to, intent.act
    if not is_present(referee, id):
        return
    person, is_stranger = episode.story.people[id], id not in episode.facts
    reactions.turn_to(referee, id)
    chat = next((each for at, each in enumerate(person.chat) if at == intent.chat), None)
    if referee.improvise(intent.told):
        reactions.remember(referee, id, "question" if act == "want" else act)
    elif chat and episode.holds(chat.when):
        if intent.is_near:
            reactions.sidestep(referee, id)
        _speak_once(referee, id, chat.answer, intent.words)
    elif act == "want":
        _speak_once(referee, id, person.want, intent.words)
    elif act == "greet" and referee.is_first_telling(id + person.greeting) and (is_stranger or intent.words):
        referee.read(f"{person.look} {person.greeting}")
    elif act == "identity" and not person.reactions.get(act):
        referee.read(f"This is {person.name}. {person.look}")
    else:
        is_personal = act == "question" and re.search(
            r"(?i)\b(?:your|(?:you|you've)\b(?! know| tell| happen))", intent.words
        )
        if is_personal and person.reactions:  # Or else `unknown` is all the voice that they have.
            reactions.evade(referee, id)
        else:
            reactions.react(referee, id, act)
        referee.say(describing.grudges_of(episode, id) if act == "greet" else "", "story")
        if act in _WORDS_ALONE_FAIL:
            _hint_at_winning_over(referee, id)
        elif act == "question":
            _hint_at(referee, intent.near)


def _hint_at(referee: EpisodeReferee, id: str) -> None:
    _, topic = referee.state.scenario.topics.get(id, ("", None))
    if topic and referee.state.holds(topic.when) and referee.is_first_telling(topic.label):
        referee.say(f"You might get further with “{topic.label}”", "aside")
