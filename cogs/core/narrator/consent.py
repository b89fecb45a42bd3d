"""/campaign narrator."""

import re
import zlib
from typing import Literal

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.language_model import LentModel
from cogs.common.markup import bold, escape, prose
from cogs.common.reply import Card, Colour, Reply, Section
from cogs.core.narrator.records import Consent, consent_of, is_on
from db.log import Undoer
from games.errors import Refusal
from games.narration.replies import MARK
from games.text import clean, counted, fold

AGREE = Action("narrator.agree")

Role = Literal["ruling", "colour"]
MOST_KEPT_OUT, LONGEST_SUBJECT = 20, 40

RULES = (
    "It reads what you type, answers what the story left out, speaks for its people, and frames rulings. "
    f"The dice, the odds, your sheets and the endings stay mine. Its words are marked {MARK}, and "
    "one press takes back a line that it has misread."
)
COLOURS = (
    "It adds a line after mine: how your own idea plays out, a person's small talk, a detail that the story "
    "left out, “Previously…”, a reading of a solo oracle, or a guess at what you meant. "
    f"Its words are marked {MARK}. It can be wrong, and changes nothing: only my written text is true."
)
SENT = (
    "What you type into /do and /oracle, heroes' names, the scene and what you have learned in it, your open "
    "threads, and the latest public entries of the journal, with the names in them."
)
SENT_TO_RULE = (
    " With each line: the heroes' stats, skills and gear, the last few lines of play, the story's notes on "
    "the scene, open codex pages and public journal entries that it names, and your subjects to keep out."
)
NEVER_SENT = (
    "Discord ids, secret and blind rolls, GM's notes, hidden pages, and clues that you haven't found."
)


async def switch(
    context: Context, on: bool | None, role: Role | None = None, keep_out: str | None = None
) -> Reply:
    if on is False:
        return await _turn_off(context)
    model = context.narrator
    if model is None:
        raise Refusal(
            "This bot's host hasn't lent it a language model, so there is no narrator. "
            "Every game is whole without one. The host can set ⟦SPACE_OPERA_NARRATOR_URL⟧."
        )
    if keep_out is not None:
        await _keep_out(context, keep_out)
    agrees = bool(on or (role and await is_on(context)))
    if agrees:
        # A table can only agree to the terms that it is shown.
        await _agree_to(context, model.host, may_rule=role != "colour" and model.fitness != "unfit")
    reply = Reply(card=await _terms(context, model), private=not agrees)
    await audition_afterwards(context, reply)
    return reply


async def _keep_out(context: Context, subjects: str) -> None:
    """Anyone may add to the list, and it doesn't say who did."""
    consent = await consent_of(context)
    named = [each for each in map(clean, re.split("[,;]", subjects)) if each]
    if [fold(each) for each in named] in ([], ["none"], ["nothing"]):
        context.require_gm_if_any("clear the subjects that are kept out")
        consent.kept_out = []
    else:
        consent.kept_out = list({fold(each): each for each in (*consent.kept_out, *named)}.values())
    if len(consent.kept_out) > MOST_KEPT_OUT or any(len(each) > LONGEST_SUBJECT for each in named):
        raise Refusal(
            f"The list holds {MOST_KEPT_OUT} subjects, of up to {LONGEST_SUBJECT} characters each. "
            "Put commas between them, or clear it with ⟦keep_out:none⟧."
        )
    await context.records.put(consent)


async def _agree_to(context: Context, host: str, *, may_rule: bool) -> None:
    context.require_gm_if_any("turn the narrator on or off")
    consent = await consent_of(context)
    consent.host, consent.may_rule = host, may_rule
    consent.knows_it_could_rule = context.narrator is not None and context.narrator.fitness != "unfit"
    await context.records.put(consent)
    deed = f"on, sending to {host}{', and let it rule' * may_rule}" if host else "off"
    # An undo would turn it on again without telling the table.
    await context.record("campaign", f"{context.user.name} turned the narrator {deed}", undoer=Undoer.NOBODY)


async def _turn_off(context: Context) -> Reply:
    await _agree_to(context, "", may_rule=False)
    return Reply(f"{MARK} The narrator is off, and nothing more is sent. What it wrote stays in the journal.")


async def audition_afterwards(context: Context, reply: Reply) -> None:
    model = context.narrator
    if model and model.fitness == "untried" and (await consent_of(context)).may_rule:
        context.sequels.append(lambda request: model.audition())


async def offer_ruling(context: Context, reply: Reply) -> None:
    consent = await consent_of(context)
    consent.knows_it_could_rule = True
    await context.records.put(consent)
    sections = [
        Section("It would also be sent", escape(SENT_TO_RULE.strip())),
        Section("Never sent", escape(NEVER_SENT)),
    ]
    card = Card(
        f"{MARK} The narrator could do more",
        prose(RULES),
        Colour.QUIET,
        sections=sections,
        footer="Until you agree, it only adds colour.",
    )
    reply.then(Reply(card=card, rows=[[AGREE.button("Let it rule", _digest(consent.host), style=PRIMARY)]]))


def _digest(host: str) -> int:
    return zlib.crc32(host.encode())


@AGREE.handler
async def agree(context: Context, host: int) -> Reply:
    if not await is_on(context) or _digest((await consent_of(context)).host) != host:
        raise Stale("The narrator has changed since. ⟦/campaign narrator⟧ shows how things stand.")
    return Reply(closes=True).replacing().then(await switch(context, True, "ruling"))


async def _terms(context: Context, model: LentModel) -> Card:
    consent, has_agreed = await consent_of(context), await is_on(context)
    may_rule = consent.may_rule if has_agreed else model.fitness != "unfit"
    sections = [
        Section("It runs at", f"{bold(model.host)}, which the bot's host chose."),
        Section("Sent there" if has_agreed else "It would be sent", escape(SENT + SENT_TO_RULE * may_rule)),
        Section("Never sent", escape(NEVER_SENT)),
        *([Section("Kept out", escape(", ".join(consent.kept_out)))] if consent.kept_out else ()),
    ]
    if has_agreed:
        sections.append(Section("Today", _standing(consent, model)))
    elif consent.host:
        sections.append(
            Section("Why it is off", f"You agreed to {bold(consent.host)}, and that has changed.")
        )
    return Card(
        f"{MARK} The narrator is {'on' if has_agreed else 'off'}",
        f"It is a language model, {bold(model.name)}. {prose(_what_it_does(model, may_rule))}",
        Colour.INFO if has_agreed else Colour.QUIET,
        context.campaign.name,
        sections,
        "/campaign narrator on:false turns it off."
        if has_agreed
        else "/campaign narrator on:true turns it on.",
    )


def _what_it_does(model: LentModel, may_rule: bool) -> str:
    if not may_rule:
        return COLOURS
    if model.fitness == "unfit":
        return f"It hasn't proved fit to rule. {COLOURS}"
    return RULES + " It starts once it has passed a short audition." * (model.fitness == "untried")


def _standing(consent: Consent, model: LentModel) -> str:
    used = f"{consent.tokens:,} of {model.campaign_tokens:,} tokens used"
    used += f", over {counted(consent.lines, 'line')}." if consent.lines else "."
    return f"{used} {'That is all until midnight UTC.' if consent.is_spent else model.why_silent()}".strip()


async def notice(context: Context) -> str:
    """For whoever wasn't there when it was turned on."""
    if context.narrator is None or not await is_on(context):
        return ""
    return f"on, sending to {escape(context.narrator.host)} (`/campaign narrator` says what)"
