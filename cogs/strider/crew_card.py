"""A crew as a card, with the step that it has reached."""

from cogs.common.markup import escape, prose
from cogs.common.reply import Card, Colour, Section
from cogs.strider import wording
from games.panzer_strider import workshop
from games.panzer_strider.content import SQUARES_A_POINT, TRAITS, WEAPONS
from games.panzer_strider.contest import written
from games.panzer_strider.crew import CAPTAINS_SHARE, ROLES, SALE_PRICE, Crew, Strider
from games.text import counted, percent


def _step(crew: Crew) -> str:
    if crew.offering is not None:
        return f"**A sacrifice.** What does the {ROLES[crew.offering].lower()} gain for the die?"
    return {
        "faction": "**1 of 7: a side.** They fight alike, so take the one that you like.",
        "pools": f"**2 of 7: the {ROLES[crew.shaping % len(ROLES)].lower()}'s pools.** A roll is its best "
        "single die, and a top face beats any other. So a bigger die isn't always better.",
        "d12": "**3 of 7: the captain's d12.** Add it to a pool, or sacrifice it.",
        "bonus": f"**4 of 7: {counted(crew.bonus_dice, 'bonus die', 'bonus dice')} left.** "
        f"The captain takes at least {CAPTAINS_SHARE}, and each other strider one at most. "
        f"A strider's first raises one of its dice. Any left over sell for {SALE_PRICE} Zpoints each, "
        "though a weapon costs 100 at most.",
        "sacrifices": "**5 of 7: sacrifices, if you wish.** A die gives 1 movement, or more HP.",
        "weapons": "**6 of 7: weapons.** Each strider has two hands. Ranges are in squares.",
        "trait": "**7 of 7: the captain's trait.**",
        "ready": prose(
            "Ready. ⟦/strider battle⟧ takes it as its ⟦crew⟧, and you can answer a challenge with it."
        ),
    }[crew.stage]


def _strider(role: str, strider: Strider) -> Section:
    hp = strider.hp
    lines = [
        f"Attack {written(strider.attack)}"
        + f" (hits {percent(workshop.hits(strider))})" * (not strider.weapons)
        + f" · defence {written(strider.defence)} (stops {percent(workshop.stops(strider))})",
        f"Head {hp['head']} · abdomen {hp['abdomen']} · arms {hp['left arm']}, {hp['right arm']} · "
        f"legs {hp['left leg']}, {hp['right leg']}",
        *(
            f"{wording.weapon(held)}: hits {percent(workshop.hits(strider, WEAPONS[held.weapon].die))} "
            f"for {WEAPONS[held.weapon].damage}"
            for held in strider.weapons
        ),
    ]
    return Section(f"{role} · moves {strider.movement * SQUARES_A_POINT} squares", "\n".join(lines))


def crew_card(crew: Crew) -> Card:
    sections = list(map(_strider, ROLES, crew.striders)) if crew.faction else []
    sections += [Section(TRAITS[crew.trait].name, TRAITS[crew.trait].about)] if crew.trait else []
    plain = (
        f"attack {written(workshop.PLAIN_ATTACK)} with its weapon, defence {written(workshop.PLAIN_DEFENCE)}"
    )
    return Card(
        f"{escape(crew.name)} · {crew.zpoints:,} Zpoints left",
        _step(crew),
        Colour.GOOD if crew.trait else Colour.INFO,
        " · ".join(filter(None, ("Panzer Strider", crew.faction))),
        sections,
        f"Odds are against a plain strider ({plain}), with a d8 weapon until you buy one." * bool(sections),
    )
