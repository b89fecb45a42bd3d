"""An episode's message: the story since the last decision, then a card for the next."""

from cogs.adventure import cards, pictures
from cogs.common.markup import escape, fitted, small
from cogs.common.reply import Reply
from games.adventure.world.state import Episode
from games.narration.replies import MARK
from games.turns import Event

# The runner adds a line about whose turn it is.
STORY_LIMIT = 1_750
_HEADINGS = {"chapter": "🌌", "scene": "🎬", "place": "📍"}
_ICONS = {
    "roll": "🎲",
    "great": "🌟",
    "clock": "⏳",
    "omen": "🔮",
    "spend": "⭐",
    "award": "⭐",
    "hit": "💥",
    "gain": "🎁",
    "consequence": "⚡",
    "join": "🙋",
    "clue": "🔎",
    "truth": "📌",
    "attitude": "🎭",
    "choice": "⚖️",
    "growth": "📈",
    "news": "📰",
    "faction": "🚩",
    "improvised": MARK,
}
_PROSE = ("story", "answer", "truth", "omen", "consequence", "news", "faction", "improvised")
# The prose says these already.
_UNSAID = ("met",)


def line_of(event: Event) -> str:
    text = escape(event.text)
    if event.kind in _HEADINGS:
        return f"\n**{_HEADINGS[event.kind]} {text}**"
    if event.kind in ("said", "pressed"):
        return f"> {text}\n"
    return f"{_ICONS.get(event.kind, '')} {text if event.kind in _PROSE else small(text)}".strip()


def joined(lines: list[str]) -> str:
    return "\n".join(lines).replace("\n\n\n", "\n\n").strip()


def _split(events: list[Event]) -> tuple[str, list[str]]:
    """As much as a message's text holds, and the lines that are left."""
    lines = [line_of(event) for event in events if event.kind not in _UNSAID]
    told: list[str] = []
    while lines and len("\n".join([*told, lines[0]])) <= STORY_LIMIT:
        told.append(lines.pop(0))
    return joined(told), lines


def story(events: list[Event]) -> str:
    return _split(events)[0]


def story_on_board(episode: Episode, recent: list[Event]) -> str:
    return "" if episode.phase == "lobby" else story(recent)


def runs_into_card(episode: Episode, recent: list[Event]) -> bool:
    """Whether the card has something that should stay in the channel, or is all that the message has."""
    text, rest = _split(recent)
    is_from_before_prompts_were_told = episode.whim == 0
    return episode.phase == "lobby" or bool(rest) or not text or is_from_before_prompts_were_told


def board(episode: Episode, recent: list[Event]) -> Reply:
    text, rest = _split([] if episode.phase == "lobby" else recent)
    card = cards.card_for(episode, text + "".join(rest))
    if rest:  # The rest of a long passage runs on in the card.
        card.text = f"{fitted(rest, 3_900 - len(card.whole_text))}\n\n**{card.title}**\n{card.text}"
        card.title = ""
    return Reply(text, card, banner=pictures.banner_for(episode, recent))
