"""/macro."""

from contextlib import suppress

from cogs.common.context import Context
from cogs.common.controls import Action, pager
from cogs.common.markup import bold, escape, pages, prose
from cogs.common.reply import Card, Reply
from cogs.operation_future.party.party import Party
from cogs.operation_future.roll.records import MAX_MACROS, Macro, MacroFiled
from cogs.operation_future.roll.rolling import own_macros
from db.log import Audience
from games.errors import Refusal
from games.operation_future.roll_syntax.check_reader import NoSheet
from games.operation_future.roll_syntax.request import checked_macro_name, read_roll
from games.text import clean, containing, fold, pick_name

PAGE = Action("macro.page", writes=False)


async def save(context: Context, typed_name: str, text: str) -> Reply:
    cast = (await Party.of(context)).cast
    name, text = checked_macro_name(typed_name, cast), clean(text)
    with suppress(NoSheet):  # The words are sound, and the hero may come later.
        read_roll(text, cast)
    saved = await context.records.all(Macro, context.user.id)
    old = next((macro for macro in saved if fold(macro.name) == fold(name)), None)
    if old:
        await context.records.put(old.model_copy(update={"name": name, "text": text}))
    elif len(saved) >= MAX_MACROS:
        raise Refusal(f"You have the limit of {MAX_MACROS} macros. ⟦/macro delete⟧ makes room.")
    else:
        await context.records.add(Macro(owner=context.user.id, name=name, text=text))
    await context.tell(MacroFiled(how="saved", by=context.user.name, names=[name]), audience=Audience.PRIVATE)
    replaced = f" It replaces {old.text}." if old else ""
    return Reply(prose(f"Saved. ⟦/roll {name}⟧ now rolls {text}.{replaced}"), private=True)


async def show(context: Context, page: int = 0) -> Reply:
    macros = await own_macros(context)
    if not macros:
        return Reply(prose("You have no macros here. Try ⟦/macro save name:scan roll:2d6+3⟧."), private=True)
    book = pages(f"{bold(name)} · {escape(macros[name])}" for name in sorted(macros, key=fold))
    page = max(0, min(page, len(book) - 1))
    card = Card(
        "Your macros", book[page], footer=f"Page {page + 1} of {len(book)} · ⟦/roll⟧ takes them by name"
    )
    return Reply(card=card, rows=pager(PAGE, page, len(book)), private=True)


@PAGE.handler
async def turn_page(context: Context, page: int) -> Reply:
    return (await show(context, page)).replacing()


async def delete(context: Context, typed: str) -> Reply:
    macros = {macro.name: macro for macro in await context.records.all(Macro, context.user.id)}
    name = pick_name(typed, list(macros), "macro of yours", "⟦/macro list⟧ shows them.")
    await context.records.delete(macros[name])
    await context.tell(
        MacroFiled(how="deleted", by=context.user.name, names=[name]), audience=Audience.PRIVATE
    )
    return Reply(prose(f"Deleted {name}. ⟦/undo⟧ brings it back."), private=True)


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, await own_macros(context))
