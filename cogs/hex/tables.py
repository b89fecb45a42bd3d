"""/hex table."""

from cogs.common.context import Context
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.common.reply import Card, Reply
from db.log import Undoer
from games.hex_ranger import lookup
from games.hex_ranger.lookup import title_of
from games.text import listed

ROLL = Action("hex.table")
WHOLE = Action("hex.whole", writes=False)


@ROLL.handler
async def roll(context: Context, name: str, typed_dice: str = "") -> Reply:
    if name not in lookup.NAMES:
        raise Stale
    given = lookup.read_faces(typed_dice) if typed_dice else []
    reading = lookup.look_up(name, given, context.dice)
    lines = [
        f"{f'🎲 `{face}` ' if face else ''}**{what}:** {meaning}" for what, face, meaning in reading.lines
    ]
    source = ""
    if given:
        rest = sum(bool(face) for _, face, _ in reading.lines) > len(given)
        source = f"Looked up from your dice: {listed(list(map(str, given)))}." + " I rolled the rest." * rest
    summary = f"{context.user.name} {'looked up' if given else 'rolled'} {title_of(name)}: {reading.headline}"
    await context.record("table", summary, undoer=Undoer.NOBODY)
    buttons = [ROLL.button(f"Roll {title_of(other)}", other, style=PRIMARY) for other in reading.leads_to]
    buttons += [ROLL.button("Roll again", name, emoji="🎲"), WHOLE.button("Whole table", name)]
    card = Card(
        reading.headline, "\n".join(lines), heading=f"Hex Ranger · {title_of(name)} table", footer=source
    )
    return Reply(card=card, rows=[buttons])


@WHOLE.handler
async def whole(context: Context, name: str) -> Reply:
    if name not in lookup.NAMES:
        raise Stale
    columns, rows = lookup.whole_table(name)
    lines = [f"`{face}` **{first}** · {' · '.join(rest)}" for face, (first, *rest) in enumerate(rows, 1)]
    card = Card(f"{title_of(name)} table", "\n".join([f"*{columns}*", *lines]), heading="Hex Ranger")
    card.footer = "By Jim Alcala Sales"
    return Reply(
        card=card, rows=[[ROLL.button("Roll it", name, emoji="🎲")]], private=bool(context.user.message_id)
    )
