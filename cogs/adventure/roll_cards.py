"""An episode's cards for a roll: the ways on offer, the GM's ruling, and a failure."""

from cogs.common.markup import bold, escape, meter, small
from cogs.common.reply import Card, Choice, Colour
from games.adventure import own_moves
from games.adventure.moves import RESCUE, ways_shown
from games.adventure.pack.scenario import OWN_PLAN, TEND
from games.adventure.pack.story import Obstacle
from games.adventure.play import attempts, difficulty, outcomes, rulings
from games.adventure.play.difficulty import Offer
from games.adventure.telling.referee import fill
from games.adventure.world.state import Episode
from games.adventure.world.turns import Idea, Turn
from games.operation_future.rules.odds import percent
from games.text import listed

_GAINS = {"time": "takes no time", "edge": "gains an edge", "weakness": "finds a weakness"}
_RISKS = {"harm": "injury", "alarm": "an alarm", "trouble": "a Consequence"}
_RISK_COSTS = {"harm": f"you take {difficulty.HARM} Damage", "trouble": "a Consequence follows"}


def _is_last_roll(obstacle: Obstacle) -> bool:
    return "end" in obstacle.on_success and not obstacle.is_fight


def _what_it_brings(episode: Episode, turn: Turn, offer: Offer) -> list[str]:
    means, way, notes = offer.means, offer.means.way, []
    obstacle = episode.scenario.obstacle(episode.facing_in(turn))
    if obstacle.is_fight:
        ranks = episode.rules.weapon_damage + difficulty.STYLE_DAMAGE[means.style]
        notes.append(f"{ranks} Damage" if means.is_attack else f"wears them down {ranks} without harm")
        if means.style != "careful":
            notes.append("a miss draws an attack")
    elif way and way.risk:
        notes.append(f"risks {_RISKS[way.risk]}")
    if _is_last_roll(obstacle):
        return []
    if way and way.gain:
        notes.append(_GAINS[way.gain])
    if means.style == "daring" and episode.heroes[turn.player].sheet.daring_awards < difficulty.MAX_AWARDS:
        notes.append("⭐ for daring")
    return notes


def _circumstances(episode: Episode, turn: Turn) -> list[str]:
    id, lines = episode.facing_in(turn), []
    if (battle := episode.battle) and id == episode.facing:
        foe = battle.foe
        rounds = f"round {battle.round} of {difficulty.ROUNDS}"
        lines.append(f"{bold(foe.name)} {meter(foe.left, foe.ranks)} {foe.left} · {rounds}")
    for shift in difficulty.shifts(episode, id):
        lines.append(small(f"{'Harder' if shift.by > 0 else 'Easier'}: {escape(shift.why)}"))
    if turn.comeback:
        lines.append(f"⚡ {escape(turn.comeback)} {small('That makes it harder.')}")
    if turn.helpers:
        lines.append(f"🤝 Extra dice from {escape(listed(turn.helpers))}.")
    return lines


def _stakes(episode: Episode, obstacle: Obstacle, otherwise: str = "") -> str:
    """`otherwise` is what is at stake if the author didn't say."""
    if _is_last_roll(obstacle):
        return f"**Everything rides on this roll.** {small('However easy it gets, a 1 misses.')}"
    hit, miss = (outcomes.time_in_all(obstacle, missed) for missed in (False, True))
    at_stake = fill(episode, obstacle.at_stake) if obstacle.at_stake else otherwise
    risk = f"If it fails, {escape(at_stake.rstrip('.'))}. " if at_stake else ""
    if obstacle.is_fight:
        return risk.replace("If it fails", "If you lose").strip()
    if episode.is_late:
        return f"{risk}**This is your last chance.**"
    if episode.clock + miss >= episode.clock_size:
        is_certain = episode.clock + hit >= episode.clock_size
        how = "This roll fills the clock, pass or fail" if is_certain else "A miss would fill the clock"
        return f"{risk}**{how},** and leaves only a last chance."
    is_due = outcomes.villain_acts_within(episode, hit)
    return risk + small(
        f"⏳ +{hit} if it works, +{miss} if not.{' Either way, the villain then acts.' * is_due}"
    )


def ways(episode: Episode, just_told: str) -> Card:
    prompt = escape(fill(episode, episode.obstacle.prompt, episode.hero))
    lines = [] if episode.battle or prompt[-40:] in just_told else [prompt]
    lines += _circumstances(episode, episode.turn)
    offers, choices = difficulty.offers_to(episode, episode.hero), []
    for index in ways_shown(episode, offers):
        offer, means = offers[index], offers[index].means
        notes = [
            f"{means.stat} + {means.skill} {means.bonus}, TN {offer.tn}",
            *_what_it_brings(episode, episode.turn, offer),
        ]
        passage = f"▸ {bold(means.label)}\n{small(escape(' · '.join(notes)))}"
        choices.append(Choice(passage, f"try{index}", percent(offer.odds), "🎲"))
    title = f"What do you do, {escape(episode.hero.name)}?"
    colour = Colour.BAD if episode.battle else Colour.INFO
    return Card(title, "\n".join(lines), colour, choices=choices, closing=_stakes(episode, episode.obstacle))


def _purpose(episode: Episode, idea: Idea, offer: Offer) -> str:
    if idea.beats:
        return (
            f"If it works, that settles this in advance: "
            f"{escape(episode.scenario.obstacle(idea.beats).name)}."
        )
    if idea.obstacle.startswith(OWN_PLAN):
        if idea.plan and idea.plan.framing:
            return f"{escape(idea.label)}. A success also gives a die to a later roll."
        return "This settles nothing yet: a success gives a die to a later roll, and a miss costs time."
    if idea.obstacle.startswith(TEND):
        return "A success lets everyone recover a Damage Rank."
    name, way = episode.scenario.obstacle(idea.obstacle).name, offer.means.way
    return f"🎯 {escape(name + (f': {way.label}' if way and way.label != name else ''))}"


def ruling(episode: Episode, turn: Turn) -> Card:
    hero, idea = episode.heroes[turn.player], turn.idea
    assert idea
    offer = difficulty.offer_for_idea(episode, turn)
    terms = " + ".join(
        f"{part.name} {part.value}" for part in difficulty.check_for(episode, turn, offer).parts
    )
    notes = [*filter(None, [idea.why]), *_what_it_brings(episode, turn, offer)]
    lines = [bold(f"{terms} against TN {offer.tn}: {percent(offer.odds)}."), _purpose(episode, idea, offer)]
    if notes:
        lines.append(small(escape(" · ".join(notes))))
    framed = idea.plan.framing.stakes if idea.plan and idea.plan.framing else ""
    lines += [
        *_circumstances(episode, turn),
        _stakes(episode, episode.scenario.obstacle(idea.obstacle), framed),
    ]
    for near in own_moves.near_offers(episode, turn).values():
        lines.append(
            f"If you mean {bold(near.means.label)}, that is {escape(near.means.skill)}: {percent(near.odds)}."
        )
    if reason := rulings.why_it_waits(episode, hero):
        lines.append(small(escape(reason)))
    return Card(f"{escape(hero.name)}'s roll", "\n".join(lines), Colour.HERO)


def _time_either_way(episode: Episode) -> int:
    return min(outcomes.time_in_all(episode.obstacle, missed=True, bought=bought) for bought in (True, False))


def _time_lost(episode: Episode) -> str:
    """A point buys the result, but not the time."""
    clock = episode.clock + _time_either_way(episode)
    if clock >= episode.clock_size:
        return "⏳ **Either way the time is gone: the clock fills,** and only a last chance is left."
    is_a_step = any(step.at <= clock for step in episode.story.front[episode.omens_told :])
    return f"⏳ Either way the clock goes to {clock}" + (
        ", and the villain makes a move." if is_a_step else "."
    )


def failure(episode: Episode) -> Card:
    means, battle, obstacle = attempts.chosen_means(episode), episode.battle, episode.obstacle
    if battle:
        costs = ["it comes to nothing"]
        if means.style != "careful":
            costs.append("the foe gets an extra attack")
        draws_attack = battle.planted and not attempts.rescue_ends_fight(episode)
        price = ": the foe gets an extra attack" if draws_attack else ""
        if not battle.planted and not episode.in_climax:
            price = " that comes back later"
    else:
        costs = [fill(episode, obstacle.at_stake).rstrip(".") if obstacle.at_stake else "it goes wrong"]
        if means.way and means.way.risk in _RISK_COSTS:
            costs.append(_RISK_COSTS[means.way.risk])
        if attempts.time_for_a_miss(episode, means) > outcomes.time_taken(obstacle, missed=True):
            costs.append("the alarm costs 1 more on the clock")
        if delay := outcomes.time_in_all(episode.obstacle, missed=True) - _time_either_way(episode):
            costs.append(f"it takes {delay} more on the clock")
        price = "" if episode.in_climax else " that comes back later"
        if _is_last_roll(obstacle):
            price = f", and {escape(episode.story.villain.name)} may get away"
    card = Card(f"{escape(episode.hero.name)} is about to fail", colour=Colour.BAD)
    card.choices = [
        Choice(f"**Spend a Hero Point:** it works, with a Consequence{price}.", RESCUE, "Spend", "⭐"),
        Choice(f"**Accept:** {escape('; '.join(costs))}.", "accept", "Accept"),
    ]
    if not battle and not episode.is_late and not _is_last_roll(obstacle):
        card.closing = _time_lost(episode)
    return card
