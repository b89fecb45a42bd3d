"""A campaign's sheets as one caller may see and change them."""

import re
from dataclasses import dataclass

from cogs.common.context import Context, Offer
from cogs.common.controls import PRIMARY, Action, Stale
from cogs.operation_future.party.records import MAX_SHEETS, Player, SavedSheet, rules_of
from db.log import Audience, Entry, Undoer
from games.errors import Refusal
from games.facts import Fact
from games.operation_future.facts import SheetChange, SheetChanged
from games.operation_future.roll_syntax.vocabulary import Cast
from games.operation_future.sheets.sheet import Kind, Sheet, by_name
from games.references import rewritten
from games.text import containing, find_exact, fold, pick_name

RANDOM_HERO = Action("sheet.random", follows_channel=True)
GUIDE = Action("sheet.guide", writes=False, follows_channel=True)

_EVERYONE = ("", "all", "everyone")


def no_hero(message: str = "You have no hero here yet. Make one below, or with ⟦/sheet create⟧.") -> Offer:
    return Offer(message, [GUIDE.button("Guide me", style=PRIMARY), RANDOM_HERO.button("Random hero")])


def audience_for(sheet: Sheet) -> Audience:
    return Audience.SECRET if sheet.kind is Kind.NPC else Audience.PUBLIC


@dataclass
class Party:
    context: Context
    everyone: list[SavedSheet]
    chosen_id: int | None

    @classmethod
    async def of(cls, context: Context) -> "Party":
        player = await context.records.get(Player, context.user.id)
        return cls(context, await context.records.all(SavedSheet), player.sheet if player else None)

    def may_change(self, sheet: SavedSheet) -> bool:
        is_the_crews = not sheet.owner and self.own_hero is not None  # Its owner has been erased.
        return sheet.owner == self.context.user.id or self.context.is_gm or is_the_crews

    @property
    def visible(self) -> list[SavedSheet]:
        return [sheet for sheet in self.everyone if sheet.kind is not Kind.NPC or self.may_change(sheet)]

    @property
    def playable(self) -> list[SavedSheet]:
        return [sheet for sheet in self.everyone if self.may_change(sheet)]

    @property
    def heroes(self) -> list[SavedSheet]:
        return [sheet for sheet in self.everyone if sheet.kind is Kind.HERO]

    @property
    def ship(self) -> SavedSheet | None:
        """The crew's is the oldest."""
        return next((sheet for sheet in self.everyone if sheet.kind is Kind.SHIP), None)

    @property
    def active(self) -> SavedSheet | None:
        """The sheet that the caller chose, or else their newest hero."""
        return next((sheet for sheet in self.playable if sheet.id == self.chosen_id), self.own_hero)

    @property
    def own_hero(self) -> SavedSheet | None:
        own = [hero for hero in self.heroes if hero.owner == self.context.user.id]
        return max(own, key=lambda hero: (hero.id == self.chosen_id, hero.id), default=None)

    @property
    def cast(self) -> Cast:
        return Cast(rules_of(self.context), self.active, self.playable, self.visible)

    def find(self, name: str | None) -> SavedSheet:
        """A sheet by its name, the start of it or its player's mention. With no name, the caller's."""
        if name is None:
            if self.active is None:
                raise no_hero()
            return self.active
        if owned := [hero for hero in self.heroes if name.strip() == f"<@{hero.owner}>"]:
            return owned[-1]
        sheets = by_name(self.visible)
        return sheets[pick_name(name, list(sheets), "sheet", "⟦/sheet list⟧ shows them all.")]

    def several(self, names: str) -> list[SavedSheet]:
        """Sheets named with commas between them, or every hero."""
        if fold(names) not in _EVERYONE:
            pieces = [name for name in re.split(r",|;| and |(?<=>) ?(?=<)", names) if name.strip()]
            named = [
                sheet
                for name in pieces
                for sheet in (self.heroes if fold(name) in _EVERYONE else [self.find(name)])
            ]
            return list({sheet.id: sheet for sheet in named}.values())
        if not self.heroes:
            raise Refusal("There are no heroes here yet. Players make them with ⟦/sheet create⟧.")
        return self.heroes

    def by_id(self, id: int) -> SavedSheet:
        for sheet in self.visible:
            if sheet.id == id:
                return sheet
        raise Stale("That sheet is no longer here. ⟦/sheet list⟧ shows those that are.")

    def own(self, which: str | int | None) -> SavedSheet:
        """A sheet that the caller may change or play."""
        sheet = self.by_id(which) if isinstance(which, int) else self.find(which)
        if not self.may_change(sheet):
            raise Refusal(f"{sheet.name} isn't yours. Only a sheet's owner or a GM can do that.")
        return sheet

    def usable(self, which: str | int | None) -> SavedSheet:
        """One of their own or, for anyone with a hero, the crew's starship."""
        sheet = self.by_id(which) if isinstance(which, int) else self.find(which)
        return sheet if sheet is self.ship and self.own_hero else self.own(which)

    @property
    def may_edit_points(self) -> bool:
        return self.context.is_gm or not self.context.has_gm or rules_of(self.context).players_edit_points

    def check_name_is_free(self, name: str, but: SavedSheet | None = None) -> None:
        """Among the sheets that the caller can see, or the refusal would give a hidden NPC away."""
        if find_exact(name, [sheet.name for sheet in self.visible if sheet is not but]):
            raise Refusal(f"The name {name} is taken in {self.context.campaign.name}. Choose another.")

    async def add(self, sheet: Sheet, *, is_copy: bool = False) -> SavedSheet:
        """Add a new sheet as the caller's, or a copy of a saved one as its owner's."""
        self.check_name_is_free(sheet.name)
        if len(self.everyone) >= MAX_SHEETS:
            raise Refusal(f"A campaign holds {MAX_SHEETS} sheets at most. ⟦/sheet delete⟧ makes room.")
        fields = {"owner": self.context.user.id, "owner_name": self.context.user.name} | sheet.model_dump()
        saved = SavedSheet.model_validate(fields)
        if saved.kind is Kind.SHIP and not is_copy:
            saved.notes = rewritten("", saved.notes, saved.owner)
        await self.context.records.add(saved)
        if is_copy:
            await self._keep_playing(saved.owner)
        elif saved.kind is Kind.HERO:
            await self.choose(saved)
        self.everyone.append(saved)
        return saved

    async def _keep_playing(self, user: int) -> None:
        """A player who has chosen no hero plays their newest, so make the present one their choice."""
        player = await self.context.records.get(Player, user)
        has_chosen = player and any(sheet.id == player.sheet for sheet in self.everyone)
        own = [hero for hero in self.heroes if hero.owner == user]
        if own and not has_chosen:
            await self.context.records.put(Player(id=user, owner=user, sheet=own[-1].id))

    async def choose(self, sheet: SavedSheet) -> None:
        user = self.context.user.id
        self.chosen_id = sheet.id
        await self.context.records.put(Player(id=user, owner=user, sheet=sheet.id))

    async def save(self, sheet: SavedSheet, fact: Fact, undoer: Undoer = Undoer.ACTOR) -> Entry:
        if sheet.kind is Kind.SHIP and (old := await self.context.records.get(SavedSheet, sheet.id)):
            sheet.notes = rewritten(old.notes, sheet.notes, self.context.user.id)
        await self.context.records.put(sheet)
        return await self.context.tell(fact, subject=sheet.id, audience=audience_for(sheet), undoer=undoer)

    def change(self, sheet: SavedSheet, how: SheetChange, *details: str) -> SheetChanged:
        """The fact of a change that the caller made."""
        if how == "renamed":
            details = tuple(map(sheet.referring_to_owner, details))
        name = sheet.referring_to_owner(sheet.name)
        return SheetChanged(how=how, name=name, by=self.context.user.name, details=list(details))


async def visible_names(context: Context, typed: str) -> list[str]:
    return containing(typed, by_name((await Party.of(context)).visible))


async def playable_names(context: Context, typed: str) -> list[str]:
    return containing(typed, by_name((await Party.of(context)).playable))


async def usable_names(context: Context, typed: str) -> list[str]:
    party = await Party.of(context)
    shared = [party.ship] if party.ship and party.own_hero and not party.may_change(party.ship) else []
    return containing(typed, by_name([*party.playable, *shared]))


async def names_or_all(context: Context, typed: str) -> list[str]:
    return containing(typed, ["all", *by_name((await Party.of(context)).playable)])
