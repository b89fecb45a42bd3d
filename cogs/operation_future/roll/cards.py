"""A roll's message."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Button, Option, Row
from cogs.common.markup import bold, escape, small
from cogs.common.reply import Card, Colour, Edit, File, Reply
from cogs.common.standing import Standing
from cogs.core.dice.wording import Remark, with_faces
from cogs.operation_future.party.likeness import likeness_of
from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.roll import wording
from cogs.operation_future.roll.facts import Roll, roll_of
from db.log import Audience, Entry
from games.operation_future.rules.judgement import Judgement, Tier
from games.text import shorten

AGAIN = Action("roll.again", follows_channel=True)
EXCHANGE = Action("roll.exchange")
RESCUE = Action("roll.rescue")
APPLY = Action("roll.apply")
LOOK = Action("roll.look", writes=False)
REVEAL = Action("roll.reveal")
MESSAGE = Standing("roll")

MAX_WORKING, MAX_NOTES, MOST_FACES_DRAWN = 1_000, 600, 30
_LOOKS = {
    Tier.FAILURE: ("❌", Colour.BAD),
    Tier.SUCCESS: ("✅", Colour.GOOD),
    Tier.EFFECTIVE: ("✨", Colour.GOOD),
    Tier.CRITICAL: ("🌟", Colour.GREAT),
    Tier.EXTRAORDINARY: ("☄️", Colour.GREAT),
    Tier.LEGENDARY: ("🌌", Colour.HERO),
}
_VERDICTS = {"success": _LOOKS[Tier.SUCCESS], "failure": _LOOKS[Tier.FAILURE]}


def outcome_look(judgement: Judgement) -> tuple[str, Colour]:
    emoji, colour = ("⚡", Colour.HERO) if judgement.consequence else _LOOKS[judgement.tier]
    return f"{emoji} {judgement.outcome}", colour


async def public_message(context: Context, entry: Entry, roll: Roll | None = None) -> Reply:
    """What the channel sees: the roll, or a stub that gives nothing away."""
    if entry.audience == Audience.PUBLIC:
        return await roll_message(context, entry, roll)
    readers = "the GM" if entry.audience == Audience.BLIND else "they and the GM"
    undone = " It has been undone." if entry.undone else ""
    return Reply(
        f"🎲 {bold(entry.actor_name)} made a {entry.audience} roll. Only {readers} can look.{undone}",
        rows=[[LOOK.button("Look", entry.id, style=PRIMARY), REVEAL.button("Reveal", entry.id)]],
    )


async def refreshed(context: Context, entry: Entry, unless_message: int | None = None) -> list[Edit]:
    """The edit that brings a roll's message up to date, if we know where it is."""
    if entry.channel_id and entry.message_id and entry.message_id != unless_message:
        reply = await public_message(context, entry)
        reply.source = MESSAGE.source(entry.id)
        return [Edit(entry.channel_id, entry.message_id, reply)]
    return []


@MESSAGE.drawn_by
async def _draw(context: Context, entry_id: int) -> Reply | None:
    entry = await context.log.get(entry_id)
    return await public_message(context, entry) if entry else None


async def roll_message(context: Context, entry: Entry, roll: Roll | None = None) -> Reply:
    roll = roll or roll_of(entry)
    reply = _judgement_message(entry, roll, roll.judgement) if roll.judgement else _dice_message(entry, roll)
    assert reply.card
    reply.card.heading = f"{roll.roller} · {roll.label}" if roll.label else roll.roller
    if entry.subject and (sheet := await context.records.get(SavedSheet, entry.subject)):
        reply.card.thumbnail = await likeness_of(context.records, sheet)
    if entry.undone:
        reply.card.title = f"Undone by the GM: ~~{reply.card.title}~~"
        reply.card.colour = Colour.QUIET
        reply.rows = [[_again(entry)]] if roll.repeatable else []
    return reply


def _again(entry: Entry) -> Button:
    return AGAIN.button("Roll again", entry.id, emoji="🎲")


def _judgement_message(entry: Entry, roll: Roll, judgement: Judgement) -> Reply:
    lines = wording.judgement_lines(judgement)
    buttons = [_again(entry)] if roll.repeatable and not roll.used_up else []
    if judgement.consequence:
        lines.append(
            f"\n⭐ A Hero Point made it work. **Suggested Consequence:** {escape(judgement.consequence)}"
        )
    elif judgement.tier > Tier.SUCCESS:
        lines.append(f"\n**{wording.spoils(judgement)}**")
        buttons[:0] = [] if roll.applied else _exchanges(entry, judgement)
    elif judgement.failed and roll.has_hero_points and entry.audience != Audience.BLIND:
        buttons.insert(0, RESCUE.button("Spend a Hero Point", entry.id, style=PRIMARY, emoji="⭐"))
    notes = [*judgement.check.notes, *(f"{name} is used up." for name in roll.used_up)]
    lines += [small(escape(" ".join(notes)))] if notes else []
    rows: list[Row] = [buttons]
    if roll.applied:
        dealt = f"{escape(roll.applied)}."
        lines.append(f"💥 ~~{dealt}~~" if entry.undone else f"💥 {dealt}")
    elif roll.targets and not judgement.failed:
        foes = [Option(name, str(index)) for index, name in roll.targets.items()]
        rows.append(APPLY.menu("Apply damage to…", foes, entry.id))
    title, colour = outcome_look(judgement)
    return Reply(card=Card(title, "\n".join(lines), colour), rows=rows)


def _exchanges(entry: Entry, judgement: Judgement) -> list[Button]:
    labels = {1: "Benefit → Damage", -1: "Damage → Benefit"}
    if judgement.exchange:
        return [EXCHANGE.button(labels[-judgement.exchange], entry.id, 0)]
    return [EXCHANGE.button(label, entry.id, toward) for toward, label in labels.items()]


def _dice_line(working: str, total: int, remark: Remark) -> str:
    label = f"{escape(remark.label)}: " if remark.label else ""
    number = f"{total:,}".replace("-", "−")
    line = f"{label}{working} = **{number}**"
    if remark.against:
        return f"{line} against {remark.against.removeprefix('≥ ')} {_VERDICTS[remark.how][0]}"
    return line


def _dice_message(entry: Entry, roll: Roll) -> Reply:
    remarks, files = wording.remarks_of(roll), []
    text = "\n".join(map(_dice_line, roll.workings, roll.totals, remarks))
    if len(text) > MAX_WORKING:
        files = [File("dice.txt", text.replace("**", "").encode(), "Every die of the roll")]
        text = "Too many dice to show here. They are all in the attached file."
    elif sum(working.count(",") + 1 for working in roll.workings) <= MOST_FACES_DRAWN:
        text = "\n".join(map(_dice_line, map(with_faces, roll.workings), roll.totals, remarks))
    title = " · ".join(wording.outcomes(roll)).replace("-", "−")
    if len(title) > 200:
        title, text = f"{len(remarks)} rolls", f"**{title}**\n{text}"
    emoji, colour = _VERDICTS.get(remarks[0].how if len(remarks) == 1 else "", ("🎲", Colour.INFO))
    card = Card(f"{emoji} {title}", text, colour, footer=shorten("\n".join(roll.notes), MAX_NOTES))
    rows: list[Row] = [[_again(entry)]]
    return Reply(card=card, rows=rows, files=files)
