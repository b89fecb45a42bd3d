"""A campaign's matrices: loading, downloading and viewing them."""

from cogs.common.actions.request import Request
from cogs.common.context import Context
from cogs.common.markup import bold, escape, fitted, prose
from cogs.common.reply import Card, File, Reply
from cogs.starguard.matrix_text import Part, laid_out
from cogs.starguard.records import SavedRulebook
from games.errors import Refusal
from games.starguard.matrices import MAX_MATRICES, Matrix, Rulebook, Special, key_of
from games.starguard.practice import NOTICE, is_practice, practice_set
from games.starguard.reading import read_rulebook
from games.starguard.writing import files_of
from games.text import containing, counted, find_exact, fold, listed, pick_name, shorten

MAX_UPLOAD = 256 * 1024
CHART = "Vehicle chart"


async def _saved(context: Context) -> SavedRulebook:
    return await context.records.first(SavedRulebook) or SavedRulebook()


async def rulebook_of(context: Context) -> Rulebook:
    return (await _saved(context)).book.over(practice_set())


def _parts(book: Rulebook) -> dict[str, Part]:
    return {
        **{weapon.name: weapon for weapon in book.weapons},
        **({CHART: book.chart} if book.chart else {}),
        **{f"{special.name} (special damage)": special for special in book.specials},
    }


def _armours(book: Rulebook) -> list[str]:
    return sorted({armour for weapon in book.weapons for armour in weapon.armours})


def armour_named(book: Rulebook, typed: str) -> str:
    if found := find_exact(fold(typed).removeprefix("armor ").removeprefix("armour "), _armours(book)):
        return found
    raise Refusal(
        f"No matrix has armor “{shorten(typed, 20)}”. Choose from {listed(_armours(book)[:30], 'or')}."
    )


def special_named(book: Rulebook, typed: str) -> str:
    return pick_name(typed, [special.name for special in book.specials], "special-damage matrix")


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, _parts(await rulebook_of(context)))


async def loaded_names(context: Context, typed: str) -> list[str]:
    return containing(typed, _parts((await _saved(context)).book))


async def armour_names(context: Context, typed: str) -> list[str]:
    return containing(typed, _armours(await rulebook_of(context)))


async def special_names(context: Context, typed: str) -> list[str]:
    return containing(typed, [special.name for special in (await rulebook_of(context)).specials])


async def template(context: Context) -> Reply:
    text = (
        "These are the matrices in use here. Fill them in from your rulebook, save each as CSV, and "
        "⟦/starguard load⟧ it. A weapon with other range bands goes under a heading row of its own.\n"
        "A row whose note says “practice set” has our numbers, not the author's."
    )
    files = files_of(await rulebook_of(context))
    return Reply(
        prose(text), files=[File(name, data, "A spreadsheet") for name, data in files.items()], private=True
    )


async def load(request: Request, data: bytes) -> Reply:
    async with request.reading() as context:
        context.require_gm_if_any("load matrices")
    return await request.perform(_keep, await request.in_worker(read_rulebook, data))


async def _keep(context: Context, new: Rulebook) -> Reply:
    saved = await _saved(context)
    had, saved.book = [key_of(name) for name in _parts(saved.book.over(practice_set()))], new.over(saved.book)
    if max(len(saved.book.weapons), len(saved.book.specials)) > MAX_MATRICES:
        raise Refusal(
            f"A campaign holds {MAX_MATRICES} weapons and {MAX_MATRICES} special-damage matrices. "
            "⟦/starguard unload⟧ makes room. Nothing was changed."
        )
    await context.records.save(saved)
    parts = _parts(new)
    await context.record("matrices", f"{context.user.name} loaded {shorten(listed(list(parts)), 300)}")
    lines = [
        f"{'Replaced' if key_of(name) in had else 'Added'} {bold(name)}: {_about(part)}"
        for name, part in parts.items()
    ]
    footer = "⟦/starguard matrix⟧ shows one, and ⟦/undo⟧ takes this back."
    return Reply(card=Card("Loaded", fitted(lines, 4_000), heading="Starguard", footer=footer), private=True)


def _about(part: Part) -> str:
    if isinstance(part, Matrix):
        about = f"{part.dice}d10 a hit, {counted(len(part.bands), 'band')}, {counted(len(part.rows), 'row')}"
    else:
        about = f"a d{len(part.faces)}" if isinstance(part, Special) else counted(len(part), "row")
    return about + " · has our practice numbers" * is_practice(part)


async def unload(context: Context, typed: str) -> Reply:
    context.require_gm_if_any("remove a matrix")
    saved = await _saved(context)
    book, parts = saved.book, _parts(saved.book)
    if not parts:
        raise Refusal("This campaign has loaded no matrices, and the practice set can't be removed.")
    if fold(typed) == "all" and not find_exact(typed, parts):
        name, saved.book = "every loaded matrix", Rulebook()
    else:
        part = parts[name := pick_name(typed, list(parts), "loaded matrix")]
        book.weapons = [weapon for weapon in book.weapons if weapon is not part]
        book.specials = [special for special in book.specials if special is not part]
        book.chart = [] if book.chart is part else book.chart
    await context.records.put(saved)
    await context.record("matrices", f"{context.user.name} removed {name}")
    return Reply(f"Removed {escape(name)}. `/undo` brings it back.", private=True)


async def show(context: Context, typed: str) -> Reply:
    parts = _parts(await rulebook_of(context))
    if not typed.strip():
        lines = [f"{bold(name)} · {_about(part)}" for name, part in parts.items()]
        card = Card("Matrices", fitted(lines, 4_000), footer=NOTICE * any(map(is_practice, parts.values())))
    else:
        part = parts[name := pick_name(typed, list(parts), "matrix", "⟦/starguard matrix⟧ lists them.")]
        card = Card(escape(name), laid_out(part), footer=NOTICE * is_practice(part))
    card.heading = "Starguard"
    return Reply(card=card, private=True)
