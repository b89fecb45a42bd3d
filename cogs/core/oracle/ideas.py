"""/generate. An idea is made from a seed, so that a button can show it again with nothing stored."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.markup import escape
from cogs.common.reply import Card, Reply
from cogs.core.codex import editing
from cogs.core.codex.codex import Codex
from cogs.core.codex.records import PageKind
from cogs.core.journal import writing
from games.dice.source import Dice
from games.errors import Refusal
from games.oracle import generators
from games.oracle.generators import GENERATORS, SEEDS

ANOTHER = Action("idea.another", writes=False)
SHARE = Action("idea.share", writes=False)
KEEP = Action("idea.keep")

_FOR_THE_GM = ("Secret", "As a foe")
# The rest are moments, which are kept in the journal.
_PAGE_KINDS: dict[str, PageKind] = {"npc": "person", "ship": "ship", "world": "place", "alien": "faction"}


def _idea(what: str, seed: int) -> dict[str, str]:
    if what not in GENERATORS:
        raise Stale
    return generators.generate(what, Dice(seed=seed))


def _card(idea: dict[str, str]) -> Card:
    (kind, headline), *details = idea.items()
    return Card(
        escape(headline), "\n".join(f"**{label}:** {escape(text)}" for label, text in details), heading=kind
    )


async def generate(context: Context, what: str) -> Reply:
    seed = context.dice.pick(SEEDS)
    buttons = [
        ANOTHER.button("Another", what, emoji="🎲"),
        KEEP.button("Keep", what, seed, emoji="📖"),
        SHARE.button("Show the table", what, seed, style=PRIMARY),
    ]
    return Reply(card=_card(_idea(what, seed)), rows=[buttons], private=True)


@ANOTHER.handler
async def another(context: Context, what: str) -> Reply:
    return (await generate(context, what)).replacing()


@SHARE.handler
async def share(context: Context, what: str, seed: int) -> Reply:
    card = _card({label: text for label, text in _idea(what, seed).items() if label not in _FOR_THE_GM})
    return Reply(card=card, rows=[[KEEP.button("Keep", what, seed, 1, emoji="📖")]])


@KEEP.handler
async def keep(context: Context, what: str, seed: int, was_shown: int = 0) -> Reply:
    """One that the table has seen is kept open, and only a GM gets its secret with it."""
    idea = _idea(what, seed)
    if what not in _PAGE_KINDS:
        moment = "\n".join(f"{label}: {text}" for label, text in idea.items())
        reply = await writing.add(context, moment, secret=not was_shown and not context.user.in_private)
        return reply.privately().in_place_if(context.user.message_is_private)
    (_, name), *details = idea.items()
    if (await Codex.of(context)).called(name):
        raise Refusal(f"The codex has a page called {name} already. ⟦/codex show⟧ opens it.")
    known = "\n".join(f"{label}: {text}" for label, text in details if label not in _FOR_THE_GM)
    secret = "\n".join(f"{label}: {text}" for label, text in details if label in _FOR_THE_GM)
    keeps_secret = not was_shown or context.is_gm or not context.has_gm
    reply = await editing.add(
        context,
        name=name,
        kind=_PAGE_KINDS[what],
        text=known,
        secret=secret if keeps_secret else "",
        is_open=True if was_shown else None,
    )
    return reply.in_place_if(context.user.message_is_private)
