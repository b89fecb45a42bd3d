"""/oracle."""

from functools import partial
from typing import get_args

from cogs.common.context import Context
from cogs.common.controls import Field, Option
from cogs.common.markup import escape
from cogs.common.reply import Card, Colour, Reply
from cogs.core.narrator import cues, story_so_far
from cogs.core.narrator.cues import Cue
from cogs.core.oracle import ideas
from cogs.core.oracle.controls import ASK, next_steps
from cogs.core.oracle.fact_wording import verdict_of
from cogs.core.oracle.records import Tension, known_in
from db.log import Entry, Undoer
from games.narration import prompts
from games.narration.prompts import Prompt
from games.oracle import answers
from games.oracle.answers import Question
from games.oracle.facts import OracleAnswered, OraclePrompted
from games.oracle.generators import ODDS
from games.text import checked_name

MAX_QUESTION = 200
_ADVICE: dict[Question, str] = {
    "what happens": "An action and a theme. Take the first meaning that fits your story.",
    "description": "Keep what fits, and bend the rest.",
    "what they do": "Why would they? That is yours to say.",
}
_KINDS: tuple[Question, ...] = get_args(Question)


async def ask(context: Context, question: str, odds: str | None, kind: Question | None = None) -> Reply:
    """Odds make it a question of yes or no. With neither those nor a kind, its first words say which."""
    question = checked_name(question, "question", MAX_QUESTION)
    kind = kind or ("yes or no" if odds else answers.kind_of(question))
    reply = await (
        _yes_or_no(context, question, odds or "even")
        if kind == "yes or no"
        else _open(context, question, kind)
    )
    is_solo = bool(
        context.user.in_private or context.user.message_id or await context.records.get(Tension, 0)
    )
    if is_solo:
        reply.rows = [*reply.rows, next_steps()]
    if is_solo or not context.has_gm:
        answer, rows = context.told[-1], [next_steps()] if is_solo else []
        await cues.give(context, Cue(answer, partial(_reading, answer), "One reading", question, rows=rows))
    return reply


async def _reading(answer: Entry, context: Context) -> Prompt:
    fact, lines = context.fact_in(answer), await story_so_far.lines_before(context, answer.id)
    assert isinstance(fact, OracleAnswered | OraclePrompted)
    said = fact.answer if isinstance(fact, OraclePrompted) else f"{verdict_of(fact)}. {fact.twist}"
    threads = (await known_in(context)).threads
    return prompts.reading(list(map(story_so_far.as_text, lines)), threads, fact.question, said)


async def _yes_or_no(context: Context, question: str, odds: str) -> Reply:
    answer = answers.yes_or_no(odds, await known_in(context), context.dice)
    fact = OracleAnswered(
        question=question, odds=odds, face=answer.roll, is_yes=answer.yes, twist=answer.twist
    )
    await context.tell(fact, undoer=Undoer.GM)
    footer = f"Rolled {answer.roll} on a d100. At odds of “{odds}”, {ODDS[odds]} or less is a yes."
    colour = Colour.GOOD if answer.yes else Colour.BAD
    return Reply(card=Card(f"🔮 {verdict_of(fact)}", escape(answer.twist), colour, question, footer=footer))


async def _open(context: Context, question: str, kind: Question) -> Reply:
    prompt = answers.open_answer(kind, await known_in(context), context.dice, question)
    await context.tell(OraclePrompted(question=question, answer=prompt.text), undoer=Undoer.GM)
    keep = (
        []
        if prompt.stranger is None
        else [ideas.KEEP.button("Keep them", "npc", prompt.stranger, 1, emoji="📖")]
    )
    return Reply(
        card=Card(text=f"🔮 **{escape(prompt.text)}**", heading=question, footer=_ADVICE.get(kind, "")),
        rows=[keep],
    )


@ASK.handler
async def ask_in_form(context: Context) -> Reply:
    fields = context.user.fields
    if "question" in fields:
        chosen = fields.get("kind", "")
        kind = next((kind for kind in _KINDS if kind == chosen), None)
        return await ask(context, fields["question"], chosen if chosen in ODDS else None, kind)
    kinds = [Option(f"Yes or no: {odds}", odds) for odds in ODDS]
    kinds += [Option(kind.capitalize(), kind) for kind in _KINDS[1:]]
    hint = "Is it locked? · Who is there? · What does she do? · What is it like? · Why?"
    boxes = [
        Field("question", "Your question", hint=hint, required=True, limit=MAX_QUESTION),
        Field("kind", "What kind of answer?", hint="Leave it, and I go by your words", options=kinds),
    ]
    return Reply(form=ASK.form("Ask the oracle", boxes))
