"""A fight's facts in words: a sentence each for the log, and what they add to the journal."""

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, as_logged, event, lines_of
from cogs.operation_future.party.wording import bonus_terms
from games.facts import Fact, facts_in
from games.operation_future.combat import fight_facts
from games.text import counted, listed_briefly

FACTS = facts_in(fight_facts)
FRAMES = {fight_facts.CONFLICT: Line(Style.EVENT, "", "⚔️", is_detail=True)}


@sentence.register
def _fight_began(fact: fight_facts.FightBegan) -> str:
    what = "space battle" if fact.in_space else "fight"
    return f"A {what} with {listed_briefly(fact.foes)}"


@sentence.register
def _foes_arrived(fact: fight_facts.FoesArrived) -> str:
    return f"{listed_briefly(fact.foes)} joined the conflict"


@sentence.register
def _allies_arrived(fact: fight_facts.AlliesArrived) -> str:
    return f"{listed_briefly(fact.allies)} joined the heroes' side"


@sentence.register
def _action_held(fact: fight_facts.ActionHeld) -> str:
    return f"{fact.hero} held their action"


@sentence.register
def _foe_hurt(fact: fight_facts.FoeHurt) -> str:
    change = f"takes {fact.damage} Damage" if fact.damage >= 0 else "recovers"
    state = f"has {fact.left} of {fact.ranks} ranks left" if fact.left else "is down"
    return f"{fact.foe} {change}, and {state}"


@sentence.register
def _foe_attacked(fact: fight_facts.FoeAttacked) -> str:
    judgement = fact.judgement
    working = f"{bonus_terms(judgement.check)} + die {judgement.die} = {judgement.total}"
    line = (
        f"{fact.foe} attacks {fact.target}. {fact.defender} rolls {working} against TN {judgement.check.tn}"
    )
    if fact.wound is None:
        return f"{line}, and it misses"
    return f"{line}: a hit for {fact.wound.damage} Damage ({fact.wound.rank})"


@sentence.register
def _foes_attacked(fact: fight_facts.FoesAttacked) -> str:
    return ". ".join(map(sentence, fact.attacks))


@sentence.register
def _fight_ended(fact: fight_facts.FightEnded) -> str:
    verb = "ended" if fact.how == "called off" else f"was {fact.how}"
    return f"The conflict {verb} in round {fact.round}"


@lines_of.register(fight_facts.FightBegan)
@lines_of.register(fight_facts.FoesArrived)
@lines_of.register(fight_facts.AlliesArrived)
def _fighters_came(fact: Fact) -> list[Line]:
    return as_logged("⚔️", fact)


@lines_of.register
def _foe_hurt_in_journal(fact: fight_facts.FoeHurt) -> list[Line]:
    return [] if fact.left else event("⚔️", f"{fact.foe} goes down.")


@lines_of.register
def _foes_attacked_in_journal(fact: fight_facts.FoesAttacked) -> list[Line]:
    return [
        Line(Style.EVENT, f"{hit.foe} hits {hit.target}: {wound.rank}.", "💥", is_detail=not wound.is_down)
        for hit in fact.attacks
        if (wound := hit.wound)
    ]


@lines_of.register
def _fight_ended_in_journal(fact: fight_facts.FightEnded) -> list[Line]:
    how = "breaks off" if fact.how == "called off" else f"is {fact.how}"
    return event("⚔️", f"The fight {how}, after {counted(fact.round, 'round')}.")
