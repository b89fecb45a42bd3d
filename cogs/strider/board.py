"""A battle's card: what just happened, the choice at hand, and the table in words."""

from cogs.common.markup import bold, escape, fitted, small
from cogs.common.reply import Card, Colour, Section
from cogs.strider import wording
from cogs.strider.attack_prompt import attack_prompt
from cogs.strider.chart import chart
from cogs.strider.window import parties_of
from games.panzer_strider import arts, contest, movement, phases, strikes
from games.panzer_strider.content import ARTS, Art
from games.panzer_strider.setup import CLOUDS
from games.panzer_strider.state import COLOURS, Ask, Battle, Unit
from games.text import counted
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
    shown = battle.standing if battle.phase == "over" else parties_of(battle)
    sections = [_side(battle, side, shown) for side in (1, 0) if battle.sides[side].faction]
    picture = chart(battle) if battle.sides[1].faction else None
    if battle.phase == "over":
        title = "A draw" if picture else "No battle"
        if battle.winner is not None:
            title = f"🏆 {COLOURS[battle.winner]} wins: {escape(battle.sides[battle.winner].crew)}"
        return Card(title, story, Colour.HERO, GAME, sections if picture else (), picture=picture)
    # The prompt goes last, so that on a phone it is on the same screen as its buttons.
    title, prompt = _prompt(battle)
    sections.append(Section(f"▶️ {COLOURS[battle.decider]}: {title}", prompt or "Choose below."))
    stage = f"Turn {battle.turn}: {battle.phase}" if battle.turn else "Before the battle"
    return Card(stage, story, Colour.INFO, GAME, sections, _stall_warning(battle), picture=picture)


def whole_table(battle: Battle) -> Card:
    sections = [_side(battle, side, battle.standing) for side in (1, 0)]
    when = f"in turn {battle.turn}" if battle.turn else "before the battle"
    return Card(
        f"The whole table, {when}", heading=GAME, sections=sections, picture=chart(battle, whole=True)
    )


def _stall_warning(battle: Battle) -> str:
    if (last := phases.final_turn(battle)) - battle.turn > 2:
        return ""
    return f"It is judged on points after turn {last}{', unless damage is done' * (last < phases.LAST_TURN)}."


def _side(battle: Battle, index: int, shown: list[Unit]) -> Section:
    side = battle.sides[index]
    facts = [escape(side.name), *[side.faction] * (side.faction != side.crew), wording.trait(battle, index)]
    facts += [f"+{contest.written(side.attack_bonus)} to attack"] * bool(side.attack_bonus)
    facts += [f"+{contest.written(side.defence_bonus)} to defence"] * bool(side.defence_bonus)
    lines = [" · ".join(facts)]
    lines += [wording.unit_line(battle, unit) for unit in battle.units_of(index) if unit in shown]
    if others := [
        wording.unit_in_brief(battle, unit) for unit in battle.units_of(index) if unit not in shown
    ]:
        lines.append(small(" · ".join(others)))
    return Section(f"{_TOKENS[index]} {COLOURS[index]}: {escape(side.crew)}", "\n".join(lines))


def _prompt(battle: Battle) -> tuple[str, str]:
    if battle.asks:
        return _ask(battle, battle.asks[0]), ""
    if battle.attack:
        return attack_prompt(battle, battle.attack)
    if battle.phase == "challenge":
        players = [bold(side.name) for side in battle.sides]
        return (
            "Accept the challenge?",
            f"{players[0]} challenges {players[1]}, who may pick a crew or decline.",
        )
    if battle.phase == "terrain":
        return (
            f"Place cloud {len(battle.clouds) + 1} of {CLOUDS}",
            "Destroy their carrier, or all three of their striders, to win. "
            "First put a cloud on their half, as cover for your advance: nobody in one can be aimed at.",
        )
    if battle.phase == "initiative":
        return (
            "Move first or second?",
            "Whoever is first must move before seeing the other's moves, but also attacks first.",
        )
    unit = battle.units[battle.chosen or 0]
    if battle.pondering:
        return _art(unit, ARTS[battle.pondering])
    return _movement(battle, unit) if battle.phase == "movement" else _combat(battle, unit)


def _art(unit: Unit, art: Art) -> tuple[str, str]:
    return f"Begin {art.name} with {unit.name}?", (
        f"After {counted(art.wait, 'turn')}, {art.about}. "
        "Until then it can't attack, and its defence is a 1.\n"
        f"Its dice drop a size for good, and **{arts.FAILS_UP_TO} or less on a d20 costs you a strider.**"
    )


def _movement(battle: Battle, unit: Unit) -> tuple[str, str]:
    order = "Move any of your units, or none."
    if (left := movement.moves_left(battle)) is not None:
        owed = "one unit" if left == 1 else "one or two units"
        verb, count = ("Move", owed) if movement.must_move(battle) else ("You may move", "one more")
        order = f"{verb} {count} now, and the rest after the enemy."
    aim = f", or {unit.speed // 2} and still aim" * strikes.aims_if_steady(unit)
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
