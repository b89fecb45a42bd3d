"""A model is sent no secrets. If it guesses one, or hears it from a player, it still may not tell it."""

from games.adventure.pack.lexicon import stems
from games.adventure.world.passages import sentences_of
from games.adventure.world.state import Episode

# Words give a secret away if they have this share of its telling words, and at least so many.
MOST_OF_IT, FEWEST_WORDS = 0.7, 4


def _untold(episode: Episode) -> list[str]:
    story = episode.story
    texts = [text for id, text in story.clues.items() if id not in episode.facts]
    texts += [
        topic.answer
        for id, (_, topic) in episode.scenario.topics.items()
        if topic.then and id not in episode.facts
    ]
    texts += [ending.text for ending in story.endings.values()]
    return [sentence for text in texts for sentence in sentences_of(text)]


def is_given_away(episode: Episode, words: str, brief: str) -> bool:
    """`brief` is all that the model was sent, less what the player typed."""
    said, sent = stems(words), [stems(each) for each in brief.splitlines()]
    for secret in map(stems, _untold(episode)):
        least = max(FEWEST_WORDS, MOST_OF_IT * len(secret))
        if len(secret & said) >= least and not any(len(secret & each) >= least for each in sent):
            return True
    return False
