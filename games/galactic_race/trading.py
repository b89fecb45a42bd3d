"""The moves that come before flying: refitting, trading, and taking a beaten rival's specialists."""

from collections.abc import Callable, Iterator
from functools import partial

from games.galactic_race import ships
from games.galactic_race.content import CLOAK, MODULES, SPECIALISTS, WEAPONS
from games.galactic_race.state import CREDITS_FOR, Captain, Race, whisper
from games.turns import Move, Option, Referee

BUY, SELL, REFIT = "Buy…", "Sell…", "Refit…"
_KEYS = {name: str(index) for index, name in enumerate((*WEAPONS, *MODULES, *SPECIALISTS))}


def key_for(verb: str, name: str) -> str:
    return f"{verb}.{_KEYS.get(name, name)}"


def _lots(most: int, small: int) -> list[int]:
    """The amounts on offer: all of it, and a small lot if that is less."""
    return [amount for amount in dict.fromkeys([most, small]) if 0 < amount <= most]


def _effect(name: str) -> str:
    return f"damage {WEAPONS[name]}" if name in WEAPONS else (MODULES | SPECIALISTS)[name].effect


def _deal(
    captain: Captain, key: str, label: str, menu: str, change: Callable[[], object], detail: str = ""
) -> Option:
    def deed(referee: Referee[Race]) -> None:
        weapon = captain.weapon
        change()
        swapped = f" Your {weapon} goes to the hold." * (weapon != captain.weapon)
        whisper(referee, captain, "trade", f"{label}: done.{swapped}")

    return Option(Move(key, label, menu=menu, detail=detail), deed)


def prizes(race: Race, captain: Captain) -> Iterator[Option]:
    def take(loser: Captain, name: str) -> None:
        loser.specialists.remove(name)
        captain.specialists.append(name)
        captain.credits -= ships.cost_of(name) // 2

    loser = race.captain(captain.prize)
    for name in loser.specialists if loser and captain.has_quarters else ():
        if (
            loser
            and name not in captain.specialists
            and (price := ships.cost_of(name) // 2) <= captain.credits
        ):
            label = f"Take {loser.name}'s {name}, for {price}"
            yield _deal(
                captain, key_for("take", name), label, REFIT, partial(take, loser, name), _effect(name)
            )


def outfitting(race: Race, captain: Captain) -> Iterator[Option]:
    deal = partial(_deal, captain)
    yield from prizes(race, captain)
    if CLOAK in captain.modules and (captain.cloaked or captain.fuel >= 2):
        label = f"Switch invisibility {'off' if captain.cloaked else 'on'}"
        yield deal("cloak", label, REFIT, lambda: setattr(captain, "cloaked", not captain.cloaked))
    for name in dict.fromkeys(captain.hold):
        if ships.can_install(captain, name) and name != captain.weapon:
            yield deal(
                key_for("fit", name),
                f"Install {name}",
                REFIT,
                partial(ships.install, captain, name),
                _effect(name),
            )
    for name in captain.modules:
        if ships.can_remove(captain, name):
            yield deal(key_for("stow", name), f"Stow {name}", REFIT, partial(ships.remove, captain, name))
    yield from dealing(captain)


def dealing(captain: Captain) -> Iterator[Option]:
    """A starbase's market."""
    if not captain.docked:
        return
    for name in ships.for_sale(captain):
        label = f"{'Hire' if name in SPECIALISTS else 'Buy'} {name}, for {ships.cost_of(name)}"
        buy = partial(ships.buy, captain, name)
        yield _deal(captain, key_for("buy", name), label, BUY, buy, _effect(name))
    yield from _selling(captain) if captain.region == "starpolice" else _refuelling(captain)


def _selling(captain: Captain) -> Iterator[Option]:
    for goods, rate in CREDITS_FOR.items():
        held = getattr(captain, goods)
        for amount in _lots(held, small=100):
            label = f"Sell {amount} {ships.GOODS[goods]}, for {amount * rate}"
            yield _deal(
                captain,
                f"sell.{goods}" + ".some" * (amount < held),
                label,
                SELL,
                partial(ships.sell, captain, goods, amount),
            )
    for name in dict.fromkeys(captain.hold):
        yield _deal(
            captain,
            key_for("sell", name),
            f"Sell {name}, for {ships.resale_of(name)}",
            SELL,
            partial(ships.sell, captain, name),
        )


def _refuelling(captain: Captain) -> Iterator[Option]:
    def refuel(goods: str, units: int) -> None:
        ships.adjust(captain, goods, -units * ships.FUEL_PRICES[goods])
        captain.fuel += units

    for goods, price in ships.FUEL_PRICES.items():
        most = min(captain.tank - captain.fuel, getattr(captain, goods) // price)
        for units in _lots(most, small=3):
            label = f"Buy {units} fuel, for {units * price} {ships.GOODS[goods]}"
            yield _deal(
                captain, f"fuel.{goods}" + ".some" * (units < most), label, BUY, partial(refuel, goods, units)
            )
