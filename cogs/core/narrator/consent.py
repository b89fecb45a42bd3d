"""/campaign narrator."""

from cogs.common.context import Context
from cogs.common.language_model import LentModel
from cogs.common.markup import bold, escape, prose
from cogs.common.reply import Card, Colour, Reply, Section
from cogs.core.narrator.records import MARK, Consent, consent_of, is_on
from db.log import Undoer
from games.errors import Refusal

DOES = (
    "It adds a line after mine: how your own idea plays out, a person's small talk, a detail that the story "
    "left out, “Previously…”, a reading of a solo oracle, or a guess at what you meant. "
    f"Its words are marked {MARK}. It can be wrong, and changes nothing: only my written text is true."
)
SENT = (
    "What you type into /do and /oracle, heroes' names, the scene and what you have learned in it, your open "
    "threads, and the latest public entries of the journal, with the names in them."
)
NEVER_SENT = "Discord ids, secret and blind rolls, GM's notes, and clues that you haven't found."


async def switch(context: Context, on: bool | None) -> Reply:
    if on is False:
        return await _turn_off(context)
    model = context.narrator
    if model is None:
        raise Refusal(
            "This bot's host hasn't lent it a language model, so there is no narrator. "
            "Every game is whole without one. The host can set ⟦SPACE_OPERA_NARRATOR_URL⟧."
        )
    if on:
        await _agree_to(context, model.host)
    return Reply(card=await _terms(context, model), private=not on)


async def _agree_to(context: Context, host: str) -> None:
    context.require_gm_if_any("turn the narrator on or off")
    consent = await consent_of(context)
    consent.host = host
    await context.records.put(consent)
    deed = f"on, sending to {host}" if host else "off"
    # An undo would turn it on again without telling the table.
    await context.record("campaign", f"{context.user.name} turned the narrator {deed}", undoer=Undoer.NOBODY)


async def _turn_off(context: Context) -> Reply:
    await _agree_to(context, "")
    return Reply(f"{MARK} The narrator is off, and nothing more is sent. What it wrote stays in the journal.")


async def _terms(context: Context, model: LentModel) -> Card:
    consent, has_agreed = await consent_of(context), await is_on(context)
    sections = [
        Section("It runs at", f"{bold(model.host)}, which the bot's host chose."),
        Section("Sent there" if has_agreed else "It would be sent", escape(SENT)),
        Section("Never sent", escape(NEVER_SENT)),
    ]
    if has_agreed:
        sections.append(Section("Today", _standing(consent, model)))
    elif consent.host:
        sections.append(
            Section("Why it is off", f"You agreed to {bold(consent.host)}, and that has changed.")
        )
    return Card(
        f"{MARK} The narrator is {'on' if has_agreed else 'off'}",
        f"It is a language model, {bold(model.name)}. {prose(DOES)}",
        Colour.INFO if has_agreed else Colour.QUIET,
        context.campaign.name,
        sections,
        "/campaign narrator on:false turns it off."
        if has_agreed
        else "/campaign narrator on:true turns it on.",
    )


def _standing(consent: Consent, model: LentModel) -> str:
    used = f"{consent.tokens:,} of {model.campaign_tokens:,} tokens used."
    return f"{used} {'That is all until midnight UTC.' if consent.is_spent else model.why_silent()}".strip()


async def notice(context: Context) -> str:
    """For whoever wasn't there when it was turned on."""
    if context.narrator is None or not await is_on(context):
        return ""
    return f"on, sending to {escape(context.narrator.host)} (`/campaign narrator` says what)"
