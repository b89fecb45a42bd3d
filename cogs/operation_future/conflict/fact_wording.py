"""A fight's facts in words: a sentence each for the log, and what they add to the journal."""

from cogs.common.story import Line, Style, as_logged, event, worded_by
from cogs.operation_future.party.wording import bonus_terms
from games.facts import Fact, facts_in
from games.operation_future.combat import fight_facts
from games.text import counted, listed_briefly

FRAMES = {fight_facts.CONFLICT: Line(Style.EVENT, "", "⚔️", is_detail=True)}


def _in_the_log(fact: Fact) -> str:
    match fact:
        case fight_facts.FightBegan():
            return f"A {'space battle' if fact.in_space else 'fight'} with {listed_briefly(fact.foes)}"
        case fight_facts.FoesArrived():
            return f"{listed_briefly(fact.foes)} joined the conflict"
        case fight_facts.AlliesArrived():
            return f"{listed_briefly(fact.allies)} joined the heroes' side"
        case fight_facts.ActionHeld():
            return f"{fact.hero} held their action"
        case fight_facts.FoeHurt():
            change = f"takes {fact.damage} Damage" if fact.damage >= 0 else "recovers"
            state = f"has {fact.left} of {fact.ranks} ranks left" if fact.left else "is down"
            return f"{fact.foe} {change}, and {state}"
        case fight_facts.FoeAttacked():
            return _foe_attacked(fact)
        case fight_facts.FoesAttacked():
            return ". ".join(map(_foe_attacked, fact.attacks))
        case fight_facts.FightEnded():
            verb = "ended" if fact.how == "called off" else f"was {fact.how}"
            return f"The conflict {verb} in round {fact.round}"
    return fact.TAG


def _foe_attacked(fact: fight_facts.FoeAttacked) -> str:
    judgement, tn = fact.judgement, fact.judgement.check.tn
    working = f"{bonus_terms(judgement.check)} + die {judgement.die} = {judgement.total}"
    line = f"{fact.foe} attacks {fact.target}. {fact.defender} rolls {working} against TN {tn}"
    if fact.wound is None:
        return f"{line}, and it misses"
    return f"{line}: a hit for {fact.wound.damage} Damage ({fact.wound.rank})"


def _in_the_journal(fact: Fact) -> list[Line]:
    match fact:
        case fight_facts.FightBegan() | fight_facts.FoesArrived() | fight_facts.AlliesArrived():
            return as_logged("⚔️", fact)
        case fight_facts.FoeHurt(left=0):
            return event("⚔️", f"{fact.foe} goes down.")
        case fight_facts.FoesAttacked():
            return [
                Line(
                    Style.EVENT,
                    f"{hit.foe} hits {hit.target}: {hurt.rank}.",
                    "💥",
                    is_detail=not hurt.is_down,
                )
                for hit in fact.attacks
                if (hurt := hit.wound)
            ]
        case fight_facts.FightEnded():
            how = "breaks off" if fact.how == "called off" else f"is {fact.how}"
            return event("⚔️", f"The fight {how}, after {counted(fact.round, 'round')}.")
    return []


FACTS = worded_by(facts_in(fight_facts), _in_the_log, _in_the_journal)
