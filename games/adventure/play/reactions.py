"""How people take what the heroes say and do. They remember it, and never give one speech twice."""

import re
from collections.abc import Sequence

from games.adventure.pack.entities import Act, Aside, Person
from games.adventure.pack.general import general
from games.adventure.play import effects
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, Gap
from games.adventure.world import surroundings
from games.adventure.world.changes import MOST_MEMORIES, Memory
from games.references import ref
from games.text import capitalised

# Once a person's lines for an act are used up, one of these will do as well.
_NEAR_ENOUGH: dict[Act, tuple[Act, ...]] = {
    "comfort": ("promise", "remark"), "promise": ("comfort", "remark"), "praise": ("thanks", "flirt"),
    "thanks": ("praise",), "flirt": ("praise",), "order": ("favour",), "favour": ("order",),
    "plea": ("disagree",), "disagree": ("plea",), "agree": ("remark",), "joke": ("remark",),
    "apology": ("remark",), "lie": ("remark",), "insult": ("disagree",), "invite": ("favour",),
}  # fmt: skip
_FORGOTTEN = ("greet", "remark", "question", "watch", "shown", "identity", "wellbeing", "agree", "farewell")


def turn_to(referee: EpisodeReferee, id: str) -> None:
    episode, hero = referee.state, referee.hero
    hero.talking_to = id
    if not hero.elsewhere:
        episode.talking_to = id
    if id not in episode.facts:
        episode.facts.add(id)
        referee.report(facts.PersonMet(name=episode.story.people[id].name))


def speak(referee: EpisodeReferee, id: str, text: str) -> None:
    """Bare speech is given its speaker, as several people may be there."""
    name = referee.state.story.people[id].name
    narration = re.sub("“[^”]*”", "", text)
    is_attributed = not text.startswith("“") or any(
        word in narration for word in name.split() if len(word) > 3
    )
    referee.read(text if is_attributed else f"{capitalised(name)}: {text}")


def _own_lines(person: Person, act: Act) -> list[Aside]:
    lines = [line for each in (act, *_NEAR_ENOUGH.get(act, ())) for line in person.reactions.get(each, ())]
    if act == "question":
        lines += [Aside.model_construct(text=text) for text in person.unknown]
    return lines


def react(referee: EpisodeReferee, id: str, act: Act) -> None:
    person = referee.state.story.people[id]
    if line := referee.fresh(_own_lines(person, act), id):
        speak(referee, id, line)
    elif stock := [Aside.model_construct(text=text) for text in general().reactions[act]]:
        line = referee.fresh(stock, id) or referee.dice.pick(stock).text
        referee.say(line.replace("{Person}", capitalised(ref(person.name))), "story")
    if act in ("question", "remark"):
        referee.gap = Gap(id)
    remember(referee, id, act)


def evade(referee: EpisodeReferee, id: str) -> None:
    """Nobody can plead ignorance of their own life, but they can decline to go into it."""
    _say_one_of(referee, general().evasions, id)
    referee.gap = Gap(id)


def sidestep(referee: EpisodeReferee, id: str) -> None:
    """Before an answer to a question that is only like the one that was asked."""
    _say_one_of(referee, general().sidesteps, id)


def _say_one_of(referee: EpisodeReferee, texts: Sequence[str], id: str) -> None:
    lines = [Aside.model_construct(text=text) for text in texts]
    line = referee.fresh(lines) or referee.dice.pick(lines).text
    referee.say(line.replace("{Person}", capitalised(ref(referee.state.story.people[id].name))), "story")


def remember(referee: EpisodeReferee, id: str, act: Act) -> None:
    """A blow makes an enemy at once. Hard words do it the second time."""
    if act in _FORGOTTEN:
        return
    memories = referee.state.world.memories.setdefault(id, [])
    was_offended = any(memory.act in ("insult", "threat") for memory in memories)
    memories[:] = [*memories[1 - MOST_MEMORIES :], Memory(act=act, by=referee.hero.name)]
    steps = 2 if act == "blow" else int(was_offended and act in ("insult", "threat"))
    effects.apply(referee, [f"cool {id}"] * steps)


def witness(referee: EpisodeReferee, act: Act) -> bool:
    """One bystander has something to say, if any has a line left for it."""
    here = surroundings.people(referee.state, referee.place)
    for id in sorted(here, key=lambda id: id != referee.hero.talking_to):
        if line := referee.fresh(here[id].reactions.get(act, ()), id):
            speak(referee, id, line)
            remember(referee, id, act)
            return True
    return False
