"""A battle's card: what just happened, the choice at hand, and the table in words."""

from cogs.common.markup import bold, escape, fitted, small
from cogs.common.reply import Card, Colour, Section
from cogs.strider import wording
from cogs.strider.chart import chart
from games.panzer_strider import attacks, contest, grid, movement, phases, strikes
from games.panzer_strider.content import TRAITS, WAR_CRY
from games.panzer_strider.setup import CLOUDS
from games.panzer_strider.state import COLOURS, Ask, Attack, Battle, Unit
from games.text import counted, percent
from games.turns import Event

GAME = "Panzer Strider"
_TOKENS = ("🔵", "🔴")
_ICONS = {
    "turn": "🎲",
    "hit": "💥",
    "miss": "🛡️",
    "loss": "☠️",
    "heal": "💚",
    "art": "✨",
    "trait": "✨",
    "cloud": "☁️",
    "finish": "🏁",
}


def card(battle: Battle, recent: list[Event]) -> Card:
    story = fitted([f"{_ICONS.get(event.kind, '·')} {escape(event.text)}" for event in recent], 2_800)
    sections = [_side(battle, side) for side in (1, 0) if battle.sides[side].faction]
    picture = chart(battle) if battle.sides[1].faction else None
    if battle.phase == "over":
        title = "A draw" if picture else "No battle"
        if battle.winner is not None:
            title = f"🏆 {COLOURS[battle.winner]} wins: {escape(battle.sides[battle.winner].crew)}"
        return Card(title, story, Colour.HERO, GAME, sections if picture else (), picture=picture)
    title, prompt = _prompt(battle)
    return Card(
        f"{_TOKENS[battle.decider]} {title}",
        f"{story}\n\n{prompt}".strip(),
        heading=f"{GAME} · turn {battle.turn} · {battle.phase}" if battle.turn else GAME,
        sections=sections,
        footer=_stall_warning(battle),
        picture=picture,
    )


def _stall_warning(battle: Battle) -> str:
    quiet_end = battle.last_damage_on + phases.QUIET_TURNS
    if (last := min(quiet_end, phases.LAST_TURN)) - battle.turn > 2:
        return ""
    return f"It is judged on points after turn {last}{', unless damage is done' * (last < phases.LAST_TURN)}."


def _side(battle: Battle, index: int) -> Section:
    side = battle.sides[index]
    facts = [escape(side.name), *[side.faction] * (side.faction != side.crew), TRAITS[side.trait].name]
    facts += [f"+{contest.written(side.attack_bonus)} to attack"] * bool(side.attack_bonus)
    facts += [f"+{contest.written(side.defence_bonus)} to defence"] * bool(side.defence_bonus)
    lines = [" · ".join(facts), *(wording.unit_line(battle, unit) for unit in battle.units_of(index))]
    return Section(f"{_TOKENS[index]} {COLOURS[index]}: {escape(side.crew)}", "\n".join(lines))


def _prompt(battle: Battle) -> tuple[str, str]:
    if battle.asks:
        return _ask(battle, battle.asks[0]), ""
    if battle.attack:
        return _attack(battle, battle.attack)
    if battle.phase == "challenge":
        players = [bold(side.name) for side in battle.sides]
        return "A challenge", f"{players[0]} challenges {players[1]}, who may pick a crew or decline."
    if battle.phase == "terrain":
        return (
            f"Place cloud {len(battle.clouds) + 1} of {CLOUDS}",
            "Destroy their carrier, or all three of their striders, to win. "
            "First put a cloud on their half: nobody in one can be aimed at.",
        )
    if battle.phase == "initiative":
        return (
            "Move first or second?",
            "Whoever is first must move before seeing the other's moves, but also attacks first.",
        )
    unit = battle.units[battle.chosen or 0]
    return _movement(battle, unit) if battle.phase == "movement" else _combat(battle, unit)


def _movement(battle: Battle, unit: Unit) -> tuple[str, str]:
    left = movement.moves_left(battle)
    order = "Move any of your units, or none."
    if left is not None:
        least = "at least one unit now, and " * movement.must_move(battle)
        order = f"Move {least}up to {left}{' more' * (not least)}. The rest may move after the enemy."
    aim = f", or {unit.speed // 2} and still aim" * any(s.is_shot for s in strikes.strikes_of(battle, unit))
    return f"Move {unit.name}", f"{unit.name} can go {counted(unit.speed, 'square')}{aim}. {order}"


def _combat(battle: Battle, unit: Unit) -> tuple[str, str]:
    pools = f"Attack {contest.written(unit.attack)}, defence {contest.written(unit.defence)}."
    is_engaged = strikes.in_reach(battle, unit, unit.at)
    return (
        f"{unit.name} acts",
        f"{'Pick an attack' if is_engaged else 'It has nothing in range'}. {small(pools)}",
    )


def _ask(battle: Battle, ask: Ask) -> str:
    name = battle.units[ask.unit].name
    return {
        "push": f"Push {name} which way?",
        "mend": f"Cursed Weapon: heal one of {name}'s parts",
        "renew": "Renewal: heal one unit",
        "forfeit": f"{name}'s art failed: choose the strider that it costs",
    }[ask.kind]


def _attack(battle: Battle, attack: Attack) -> tuple[str, str]:
    unit, target = attacks.parties(battle, attack)
    if attack.stage == "madness":
        outcome = "hit" if attacks.is_hit(attack) else "miss"
        return "Madness Dice?", f"{unit.name} is about to {outcome} {target.name}. {attacks.working(attack)}"
    if attack.stage == "endure":
        return "Live Forever?", (
            f"{unit.name} hits {target.name}'s {attack.part} ({target.hp[attack.part]} HP) for "
            f"{attacks.damage_of(attack)}. Once a battle, it may take no damage for the rest of the phase."
        )
    if not attacks.is_in_range(battle, attack):
        gap = f"{target.name} is {grid.distance(unit.at, target.at)} squares away"
        return "Out of range: 0% to hit", f"{gap}, and this reaches {attack.strike.reach}."
    chance = attacks.chance(battle, attack)
    theirs = contest.written(attack.defence.dice) or "a 1, as it is awakening"
    lines = [
        f"**{unit.name}** → **{target.name}** · {attack.strike.title}",
        f"🎲 {contest.written(attack.offence.dice)} against {theirs}: exactly {chance}",
        _stakes(battle, attack, target),
    ]
    if attack.stage == "defend":
        return f"Defend {target.name}: {percent(1 - chance)} to stop it", "\n".join(lines)
    if attack.defence.dice and attacks.may_use(battle, target.side, WAR_CRY):
        lines.append(small("They may add a War Cry's d4."))
    return f"{percent(chance)} to hit {target.name}", "\n".join(lines)


def _stakes(battle: Battle, attack: Attack, target: Unit) -> str:
    if attack.strike.is_push:
        return f"It would be pushed {movement.PUSH_SQUARES} squares, and miss its next phase."
    amount = f"{attack.strike.damage} damage"
    if attack.from_behind or target.art:
        amount = f"The roll less 1{', from behind' * attack.from_behind}"
    if target.is_carrier:
        return f"💥 {amount}, to its {sum(target.hp.values())} HP."
    if attack.is_aimed:
        return f"💥 {amount}, aimed at the {attack.part} ({target.hp[attack.part]} HP)."
    is_hidden = attack.strike.is_shot and battle.in_cloud(target.at)
    return f"💥 {amount}, to a random part{': it is in cloud' * is_hidden}."
