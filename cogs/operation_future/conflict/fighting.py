"""Attacks in a conflict, both ways. The rules are in games/operation_future/combat/."""

from cogs.common.context import Context
from cogs.common.controls import Stale, read_number
from cogs.common.markup import escape, fitted, mention
from cogs.common.reply import Reply
from cogs.common.sentences import sentence
from cogs.operation_future.conflict import board
from cogs.operation_future.hero.hits import hit_buttons
from cogs.operation_future.party.fights import SavedFight
from cogs.operation_future.party.party import Party
from cogs.operation_future.party.records import SavedSheet
from cogs.operation_future.roll import cards, rolling
from cogs.operation_future.roll.facts import ROLL, roll_of
from db.log import EVERYONE, Entry, Undoer
from games.errors import Refusal
from games.operation_future.combat.conflict import attack_check, damage_against
from games.operation_future.combat.fight import Phase
from games.operation_future.combat.fight_facts import FoesAttacked
from games.operation_future.roll_syntax.request import Request
from games.operation_future.sheets.sheet import Kind
from games.text import pick_name

ROLLS_IN_A_ROUND = 60


async def _in_round(context: Context, id: int, round: int) -> SavedFight:
    fight = await board.current(context, id)
    if fight.conflict.round != round:
        raise Stale(f"It is round {fight.conflict.round} now. ⟦/conflict status⟧ shows how things stand.")
    return fight


def _chosen_foe(context: Context, fight: SavedFight) -> int:
    index = read_number(context.user.chosen)
    if index not in fight.conflict.standing:
        raise Stale("That foe is already down. Choose another.")
    return index


def _whose_turn(party: Party, fight: SavedFight) -> SavedSheet:
    """The caller's sheet in play or, once that has acted, another of theirs that hasn't."""
    waiting = [fight.heroes[id] for id in fight.yet_to_act]
    theirs = [sheet for sheet in waiting if party.may_change(sheet)]
    theirs = [sheet for sheet in theirs if sheet.owner == party.context.user.id or sheet.kind is Kind.NPC]
    active = party.active
    is_free = active and active.id not in (*fight.conflict.heroes_acted, *fight.foe_sheets)
    may_act = active and is_free and (active.id in fight.yet_to_act or active.id not in fight.heroes)
    sheet = theirs[0] if theirs and not may_act else party.own(None)
    return fight.join(sheet)


@board.ATTACK.handler
async def attack(context: Context, id: int, round: int) -> Reply:
    fight = await _in_round(context, id, round)
    index = _chosen_foe(context, fight)
    foe, hero = fight.conflict.foes[index], _whose_turn(await Party.of(context), fight)
    fight.require_turn(hero.id)
    await fight.save(context)
    context.records.take_changes()  # Undoing the attack leaves them in the conflict.
    check = attack_check(hero, foe, fight.conflict.in_space, fight.rules)
    request = Request(check, f"Attack on {foe.name}", sheet=hero)
    entry, made = await rolling.make_roll(context, request, "", repeatable=False, aimed_at=index)
    return await rolling.announce(context, entry, made)


@board.HOLD.handler
async def hold(context: Context, id: int, round: int, absent_id: int) -> Reply:
    fight, party = await _in_round(context, id, round), await Party.of(context)
    if absent_id in fight.heroes and context.now >= fight.conflict.deadline:
        hero = fight.heroes[absent_id]
    else:
        hero = fight.join(party.own(absent_id)) if absent_id else _whose_turn(party, fight)
    held = fight.hold(hero.id)
    await fight.save(context)
    entry = await context.tell(held, undoer=Undoer.GM)
    return Reply(f"{escape(entry.summary)}.")


@cards.APPLY.handler
async def apply_damage(context: Context, entry_id: int) -> Reply:
    entry = await rolling.find_roll(context, entry_id)
    await rolling.check_is_roller(context, entry, "apply its damage")
    roll = roll_of(entry)
    if roll.judgement is None or roll.applied or entry.undone:
        return (await cards.roll_message(context, entry)).replacing()
    fight = await board.current(context, roll.conflict or 0)
    index = _chosen_foe(context, fight)
    if fight.conflict.struck_in.get(entry.subject or 0, 0) >= roll.round:
        context.require_gm("apply a hero's second attack in one round")
    if not await _land(context, fight, entry, index):
        foe = fight.conflict.foes[index]
        raise Refusal(f"{roll.judgement.total} doesn't hit {foe.name}, whose TN is {foe.tn}.")
    return (await cards.roll_message(context, entry)).replacing()


async def _land(context: Context, fight: SavedFight, entry: Entry, index: int) -> str:
    """Deal a roll's Damage to a foe, and say what it did. That is nothing if it misses."""
    roll, foe = roll_of(entry), fight.conflict.foes[index]
    assert roll.judgement
    amount = damage_against(roll.judgement, foe, roll.judgement.check.weapon or fight.rules.weapon_damage)
    if not amount:
        return ""
    fight.conflict.struck_in[entry.subject or 0] = roll.round
    hurt = fight.hurt_foe(index, amount)
    hurt.roll = entry.id
    roll.applied, roll.foe_hit, roll.ranks_lost = sentence(hurt), index, hurt.ranks_lost
    await fight.save(context)
    await context.log.update(entry, data=roll.model_dump_json())
    await context.tell(hurt, undoer=Undoer.GM)
    return roll.applied


async def _land_forgotten_hits(context: Context, fight: SavedFight) -> Reply:
    """An attack's Damage waits for its player to settle it, but not past the foes' turn."""
    conflict, landed = fight.conflict, Reply()
    for entry in reversed(await context.log.latest(EVERYONE, ROLLS_IN_A_ROUND, kind=ROLL, undone=False)):
        roll = roll_of(entry)
        is_owed = (roll.conflict, roll.round) == (conflict.id, conflict.round) and not roll.applied
        has_struck = conflict.struck_in.get(entry.subject or 0) == conflict.round
        if not is_owed or has_struck or roll.judgement is None or roll.aimed_at not in conflict.standing:
            continue
        if applied := await _land(context, fight, entry, roll.aimed_at):
            landed.text += f"💥 {escape(applied)}.\n"
            landed.edits += await cards.refreshed(context, entry)
    return landed


async def damage_foe(context: Context, name: str, amount: int) -> Reply:
    context.require_gm_if_any("set a foe's Damage")
    fight = await board.current(context)
    names = [foe.name for foe in fight.conflict.foes]
    hurt = fight.hurt_foe(names.index(pick_name(name, names, "foe")), amount)
    await fight.save(context)
    entry = await context.tell(hurt)
    return Reply(f"💥 {escape(entry.summary)}.")


def _check_foes_may_act(context: Context, fight: SavedFight, acted: int) -> None:
    if len(fight.conflict.foes_acted) != acted or fight.phase is Phase.WON:
        raise Stale("That attack has been made. ⟦/conflict status⟧ shows how things stand.")
    if fight.yet_to_act and not context.is_gm:
        name = fight.heroes[fight.yet_to_act[0]].name
        raise Refusal(f"{name} has still to act. If they are away, see ⟦/status⟧.")
    if context.now < fight.conflict.deadline:
        context.require_gm_if_any("play the foes")


@board.FOES.handler
async def foes_attack(context: Context, id: int, round: int, acted: int, aimed: str = "") -> Reply:
    """Foes attack in turn until one hits, so that each hit gets its own chance of a Hero Point."""
    fight = await _in_round(context, id, round)
    _check_foes_may_act(context, fight, acted)
    aimed_at = read_number(context.user.chosen) if aimed else None
    reply = await _land_forgotten_hits(context, fight)
    if fight.phase is Phase.WON or fight.conflict.round != round:
        return reply
    attacks = [fight.foe_attacks(context.dice, aimed_at)]
    while not aimed and not attacks[-1].fact.wound and fight.conflict.round == round:
        attacks.append(fight.foe_attacks(context.dice))
    fight.conflict.deadline = context.deadline
    await fight.save(context)
    await context.tell(FoesAttacked(attacks=[attack.fact for attack in attacks]), undoer=Undoer.GM)
    lines = [*reply.text.splitlines(), *(f"🔻 {escape(sentence(attack.fact))}." for attack in attacks)]
    reply.text = fitted(lines, 1_800)
    if attacks[-1].fact.wound:
        struck = fight.ship or fight.heroes[attacks[-1].defender]
        player = struck.owner or fight.heroes[attacks[-1].defender].owner  # A ship may have no owner.
        reply.text += f"\n{mention(player)}, the hit stands unless a Hero Point answers it."
        reply.rows, reply.pings = [hit_buttons(struck)], [player]
    return reply
