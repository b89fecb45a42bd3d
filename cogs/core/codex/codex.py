"""A campaign's codex as one caller may see and change it."""

from dataclasses import dataclass
from itertools import count
from typing import Literal

from cogs.common.context import Context
from cogs.common.controls import Stale
from cogs.core.codex.records import MAX_PAGES, MAX_TEXT, Page, PageChanged, PageKind, Secret
from db.log import Audience, Entry
from games.errors import Refusal
from games.references import ref, rewritten, worded
from games.text import containing, find_exact, fold, pick_name


@dataclass
class Codex:
    context: Context
    everything: list[Page]

    @classmethod
    async def of(cls, context: Context) -> "Codex":
        return cls(context, await context.records.all(Page))

    @property
    def visible(self) -> list[Page]:
        user, is_gm = self.context.user.id, self.context.is_gm
        return [
            page for page in self.everything if page.is_open or is_gm or user in (page.owner, *page.shown_to)
        ]

    @property
    def named(self) -> dict[str, Page]:
        """A player may choose a hidden page's name. Whoever sees both calls the other's "Zarn 2"."""
        named: dict[str, Page] = {}
        taken: set[str] = set()
        for page in sorted(
            self.visible, key=lambda page: (page.owner != self.context.user.id, not page.is_open)
        ):
            name, numbers = page.name, count(2)
            while fold(name) in taken:
                name = f"{page.name} {next(numbers)}"
            named[name] = page
            taken.add(fold(name))
        return named

    @property
    def people_met(self) -> list[str]:
        return [page.name for page in self.everything if page.is_open and page.kind == "person"]

    def find(self, name: str) -> Page:
        named = self.named
        return named[pick_name(name, list(named), "codex page", "⟦/codex list⟧ shows them.")]

    def called(self, name: str) -> Page | None:
        named = self.named
        return named.get(find_exact(name, named) or "")

    def by_id(self, id: int) -> Page:
        for page in self.visible:
            if page.id == id:
                return page
        raise Stale("That page isn't in your codex. ⟦/codex list⟧ shows those that are.")

    def may_change(self, page: Page) -> bool:
        context = self.context
        return context.is_gm or page.owner == context.user.id or (page.is_open and not context.has_gm)

    def own(self, page: Page) -> Page:
        if not self.may_change(page):
            raise Refusal(
                f"Only its author or a GM can change {page.name}. ⟦/journal add⟧ takes a note on it."
            )
        return page

    def _may_read(self, secret: Secret) -> bool:
        return self.context.is_gm or secret.owner == self.context.user.id

    async def secrets(self) -> dict[int, str]:
        """By their pages' ids."""
        return {each.id: each.text for each in await self.context.records.all(Secret) if self._may_read(each)}

    async def secret_of(self, page: Page) -> str:
        secret = await self.context.records.get(Secret, page.id)
        return secret.text if secret and self._may_read(secret) else ""

    async def may_write_secret(self, page: Page) -> bool:
        """Where there is a GM, the answer doesn't tell a player whether the page has one."""
        secret = await self.context.records.get(Secret, page.id)
        return self._may_read(secret) if secret else self.context.is_gm or not self.context.has_gm

    async def set_secret(self, page: Page, text: str) -> None:
        old, author = await self.secret_of(page), self.context.user.id
        if text != old:
            secret = Secret(id=page.id, owner=author, text=rewritten(old, text, author))
            await (self.context.records.put if text else self.context.records.delete)(secret)

    @property
    def is_full(self) -> bool:
        return len(self.everything) >= MAX_PAGES

    async def add(self, kind: PageKind, name: str, text: str, *, is_open: bool | None = None) -> Page:
        """A GM's page is hidden unless they say, where there is anyone to hide it from."""
        context = self.context
        if self.is_full:
            raise Refusal(f"A codex holds {MAX_PAGES} pages at most. ⟦/codex show⟧ has a Delete button.")
        if is_open is None:
            is_open = context.user.in_private or not context.is_gm
        text = rewritten("", text, context.user.id)
        page = Page(owner=context.user.id, kind=kind, name=name, text=text, is_open=is_open)
        self.everything.append(await context.records.add(page))
        return page

    async def tell(self, page: Page, how: Literal["added", "edited", "deleted", "hid", "revealed"]) -> Entry:
        fact = PageChanged(how=how, by=self.context.user.name, name=page.name, is_open=page.is_open)
        # That a page was edited may itself give away that it has a secret.
        is_public = page.is_open and how != "edited"
        return await self.context.tell(fact, audience=Audience.PUBLIC if is_public else Audience.SECRET)


async def names(context: Context, typed: str) -> list[str]:
    return containing(typed, (await Codex.of(context)).named)


async def remember(context: Context, kind: PageKind, texts: dict[str, str], *, adding: bool = False) -> None:
    """Give a page to each that the table has met, by name. It is nobody's own work.

    With `adding`, a page that was made so before gains the text as a new line.
    """
    codex = await Codex.of(context)
    for name, text in texts.items():
        known = {page.name: page for page in codex.everything if page.is_open and page.kind == kind}
        page = known.get(find_exact(name, known) or "")
        if page is None and not codex.is_full:
            codex.everything.append(
                await context.records.add(Page(kind=kind, name=name, text=text, is_open=True))
            )
        elif page and adding and not page.owner and len(page.text) + len(text) < MAX_TEXT:
            page.text = worded(f"{ref(page.text)}\n{ref(text)}")
            await context.records.put(page)
