"""What a language model may be told of an episode: only what the crew know, or could have for a glance."""

from collections.abc import Sequence

from games.adventure.telling.referee import fill
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.adventure.world.turns import Idea, Turn
from games.narration import prompts
from games.narration.prompts import Prompt, latest, line
from games.operation_future.listening import outcome_of
from games.turns import Event

_OUTCOME_KINDS = ("story", "consequence")
_WHAT_FOLLOWS = ("scene", "place", "clock", "omen")


def setting(episode: Episode, hero: Hero, facing: str = "") -> str:
    place = episode.place_of(hero)
    scene = f"{episode.scenario.places[place].name}. {surroundings.description(episode, True, place)}"
    parts = [line("Scene", fill(episode, scene))]
    if trouble := episode.story.obstacles.get(facing or ("" if hero.elsewhere else episode.facing)):
        parts.append(line("The trouble at hand", fill(episode, trouble.prompt), 400))
    return "\n".join(parts)


class TypedRoll:
    """A player's own idea, as it stood before a move that may settle it."""

    def __init__(self, episode: Episode, turn: Turn) -> None:
        self._episode, self._turn, self._hero = episode, turn, episode.heroes[turn.player]
        self._setting, self._ways = (
            setting(episode, self._hero, episode.facing_in(turn)),
            episode.ways_in(turn),
        )
        self.quote = f"{self._hero.name}: “{turn.idea.label}”" if turn.idea else ""

    @classmethod
    def awaiting(cls, episode: Episode, player: int) -> "TypedRoll | None":
        is_open = episode.phase in ("choose", "failed") and episode.turn.player == player
        hero = episode.heroes.get(player)
        turn = episode.turn if is_open and episode.turn.idea else hero and hero.ruling
        return cls(episode, turn) if turn else None

    def result(self, events: Sequence[Event]) -> Prompt | None:
        """None unless the move has settled it. A failure isn't settled while a Hero Point could save it."""
        turn, may_be_rescued = self._turn, self._episode.phase == "failed"
        if turn.judgement is None or may_be_rescued or not isinstance(idea := self._ways[turn.chosen], Idea):
            return None
        if self._episode.outcome:  # The epilogue has the last word.
            return None
        told = []
        for event in events:
            if event.kind in _WHAT_FOLLOWS:
                break
            told += [event.text] if event.kind in _OUTCOME_KINDS else []
        return prompts.result(
            self._setting, self._hero.name, idea.label, outcome_of(turn.judgement), told[:2]
        )


def answer(episode: Episode, person_id: str, hero: Hero, words: str, said_since: Sequence[str]) -> Prompt:
    """A topic's answer may be a clue, so a person is only reminded of those that they have given."""
    person = episode.story.people[person_id]
    given = [topic.answer for id, topic in person.topics.items() if id in episode.facts]
    return Prompt.of(
        "answer",
        line("Place", episode.scenario.places[episode.place_of(hero)].name),
        line("Speaker", person.name),
        line("Their look", fill(episode, person.look, hero), 300),
        line("What they want", fill(episode, person.want, hero), 300),
        latest("They have said", [fill(episode, text, hero) for text in (person.greeting, *given)]),
        latest("And lately", said_since, 500),
        f"Their mood: {surroundings.attitude_of(episode, person_id)}",
        line("Hero", hero.name),
        line("The hero says to them", words),
    )


def description(episode: Episode, hero: Hero, words: str) -> Prompt:
    deed = line("Hero", hero.name), line("The hero does or asks", words)
    return Prompt.of("description", setting(episode, hero), *deed)
