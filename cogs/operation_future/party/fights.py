"""A campaign's conflict, and opening it on the fight engine with the real sheets."""

from cogs.common.context import Context
from cogs.common.standing import Posted
from cogs.operation_future.party.records import SavedSheet, rules_of
from db.games import is_sound_time
from db.records import Record
from games.errors import Refusal
from games.operation_future.combat.conflict import Conflict
from games.operation_future.combat.fight import Fight
from games.operation_future.soundness import is_sound_conflict

MAX_FIGHTERS = 25


class SavedConflict(Conflict, Posted, Record):
    """A campaign has one at most. Its owner is whoever started it."""

    KIND = "conflict"
    MOST = 1
    IS_HOT = True

    heroes: list[int]

    @property
    def is_sound(self) -> bool:
        sheets = [*self.heroes, *self.heroes_acted, *self.struck_in, self.ship or 0]
        has_real_sheets = len(self.heroes) <= MAX_FIGHTERS and all(0 <= id < 2**40 for id in sheets)
        return has_real_sheets and is_sound_conflict(self) and is_sound_time(self.deadline)


class SavedFight(Fight):
    conflict: SavedConflict
    heroes: dict[int, SavedSheet]
    ship: SavedSheet | None
    foe_sheets: dict[int, SavedSheet]

    def __post_init__(self) -> None:
        super().__post_init__()
        self._opened_at = (self.conflict.round, self.phase)

    @property
    def sheets(self) -> list[SavedSheet]:
        return [*self.heroes.values(), *filter(None, [self.ship])]

    def join(self, sheet: SavedSheet) -> SavedSheet:
        """Put a sheet on the heroes' side if it isn't there. Returns the copy that the fight holds."""
        if sheet.id in self.foe_sheets:
            raise Refusal(f"{sheet.name} is a foe in this conflict, and acts when the foes do.")
        if sheet.id not in self.heroes:
            if len(self.conflict.heroes) >= MAX_FIGHTERS:
                raise Refusal(f"This conflict has its limit of {MAX_FIGHTERS} heroes.")
            self.conflict.heroes.append(sheet.id)
            self.heroes[sheet.id] = sheet
        return self.heroes[sheet.id]

    async def save(self, context: Context) -> None:
        if (self.conflict.round, self.phase) != self._opened_at:  # Whoever is next gets the whole wait.
            self.conflict.deadline = context.deadline
        for record in (self.conflict, *self.sheets, *self.foe_sheets.values()):
            await context.records.put(record)


async def open_fight(context: Context, *in_hand: SavedSheet) -> SavedFight | None:
    """The conflict under way. It uses the sheets that the caller has in hand, and loads the rest."""
    conflict = await context.records.first(SavedConflict)
    if conflict is None:
        return None
    sheets = {sheet.id: sheet for sheet in (*await context.records.all(SavedSheet), *in_hand)}
    heroes = {id: sheet for id, sheet in sheets.items() if id in conflict.heroes}
    of_foes = {foe.sheet: sheets[foe.sheet] for foe in conflict.foes if foe.sheet in sheets}
    return SavedFight(conflict, heroes, rules_of(context), sheets.get(conflict.ship or 0), of_foes)
