"""Operation Future's facts, each as one plain line for the log."""

from cogs.common.sentences import sentence
from cogs.party.wording import bonus_terms
from games.operation_future import facts, fight_facts, gm_facts
from games.operation_future.adventure.captions import caption
from games.operation_future.adventure.facts import DaringRewarded, EpisodeStarted, Grew, ToppedUp
from games.text import counted, listed, shorten

MAX_LINE = 900
_SHEET_CHANGES: dict[facts.SheetChange, str] = {
    "created": "{by} created {name}",
    "imported": "{by} imported {name}",
    "brought in": "{by} brought in {name}",
    "handed": "{by} was handed {name} ({details})",
    "took role": "{name} took the role of {details}",
    "gained": "{name} gained {details}",
    "lost": "{name} no longer has {details}",
    "improved": "{name} improved {details}",
    "renamed": "{details} is now called {name}",
    "edited": "{by} edited {name}'s {details}",
    "portrait": "{by} changed {name}'s portrait",
    "given": "{name} now belongs to {details}",
    "playing": "{by} is playing {name}",
    "deleted": "{by} deleted {name}",
}


def _some(names: list[str]) -> str:
    return shorten(listed(names), 300)


@sentence.register
def _sheet_changed(fact: facts.SheetChanged) -> str:
    line = _SHEET_CHANGES[fact.how].format(by=fact.by, name=fact.name, details=listed(fact.details))
    return shorten(line, MAX_LINE)


@sentence.register
def _ranks_set(fact: facts.RanksSet) -> str:
    ranks = []
    for name, before, after in fact.changes:
        was = "" if before in (0, after) else f" (was {before})"
        ranks.append(f"{name} {after}{was}")
    return shorten(f"{fact.name} now has {listed(ranks)}", MAX_LINE)


@sentence.register
def _gear_moved(fact: facts.GearMoved) -> str:
    where = {"gave": "to", "stowed": "aboard", "took": "from"}[fact.how]
    return f"{fact.hero} {fact.how} {_some(fact.items)} {where} {fact.other}"


@sentence.register
def _advances_awarded(fact: facts.AdvancesAwarded) -> str:
    who = listed(fact.heroes) if len(fact.heroes) < 9 else "Every hero"
    return f"{who} earned an advance"


@sentence.register
def _points_awarded(fact: facts.PointsAwarded) -> str:
    who = fact.heroes[0] if len(fact.heroes) == 1 else "Every hero"
    verb = "gained" if fact.points > 0 else "lost"
    up_to = "up to " if len(set(fact.changes)) > 1 else ""
    why = f": {fact.reason}" if fact.reason else ""
    return f"{who} {verb} {up_to}{counted(max(map(abs, fact.changes)), 'Hero Point')}{why}"


@sentence.register
def _points_restored(fact: facts.PointsRestored) -> str:
    return f"{_some(fact.heroes)} kept their Hero Points and advances from {fact.from_campaign}"


@sentence.register
def _daring_rewarded(fact: DaringRewarded) -> str:
    return f"{fact.hero} earned a Hero Point for daring"


@sentence.register(Grew)
@sentence.register(ToppedUp)
def _as_in_its_episode(fact: Grew | ToppedUp) -> str:
    return caption(fact).text.rstrip(".")


@sentence.register
def _rescued(fact: facts.Rescued) -> str:
    return (
        f"{fact.hero} spent a Hero Point to turn a failure ({fact.attempt}) into a Success with a Consequence"
    )


@sentence.register
def _hit_answered(fact: facts.HitAnswered) -> str:
    deeds = {
        "dodge": "dodge, and the attack hits something else.",
        "reduce": "reduce the hit.",
        "protect": f"protect {fact.struck}. {fact.hero} is {fact.hero_rank}, and",
    }
    return f"{fact.hero} spent a Hero Point to {deeds[fact.how]} {fact.struck} is {fact.struck_rank}"


@sentence.register
def _item_found(fact: facts.ItemFound) -> str:
    return f"{fact.hero} spent a Hero Point to have just the thing: {fact.item}"


@sentence.register
def _skill_gained(fact: facts.SkillGained) -> str:
    return f"{fact.hero} spent a Hero Point to gain {fact.skill} 1, which is related to {fact.related_to}"


@sentence.register
def _wounded(fact: facts.Wounded) -> str:
    return f"{fact.name} took {fact.damage} Damage: {fact.rank}"


@sentence.register
def _recovered(fact: facts.Recovered) -> str:
    return f"{_some(fact.names)} recovered up to {counted(fact.ranks, 'rank')}"


@sentence.register
def _fight_began(fact: fight_facts.FightBegan) -> str:
    what = "space battle" if fact.in_space else "fight"
    return f"A {what} with {_some(fact.foes)}"


@sentence.register
def _foes_arrived(fact: fight_facts.FoesArrived) -> str:
    return f"{_some(fact.foes)} joined the conflict"


@sentence.register
def _allies_arrived(fact: fight_facts.AlliesArrived) -> str:
    return f"{_some(fact.allies)} joined the heroes' side"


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


@sentence.register
def _session_began(fact: gm_facts.SessionBegan) -> str:
    return f"Session {fact.number} began, and Hero Points were topped up to {fact.hero_points}"


@sentence.register
def _scene_opened(fact: gm_facts.SceneOpened) -> str:
    return fact.title


@sentence.register
def _session_ended(fact: gm_facts.SessionEnded) -> str:
    return f"Session {fact.number} ended"


@sentence.register
def _episode_started(fact: EpisodeStarted) -> str:
    return f"{fact.by} started the episode {fact.title}"


@sentence.register
def _check_called(fact: gm_facts.CheckCalled) -> str:
    why = f" ({fact.label})" if fact.label else ""
    return f"{fact.by} called for {' + '.join(filter(None, (fact.stat, fact.skill)))}{why}"


@sentence.register
def _clock_changed(fact: gm_facts.ClockChanged) -> str:
    changes = {
        "started": f"started, with {fact.size} segments",
        "ticked": f"{fact.filled} of {fact.size}",
        "removed": "removed",
    }
    return f"Clock “{fact.name}”: {changes[fact.how]}"


@sentence.register
def _table_rolled(fact: gm_facts.TableRolled) -> str:
    return f"{fact.table}: {fact.result}"


@sentence.register
def _filed(fact: gm_facts.Filed) -> str:
    return f"{fact.by} {fact.how} the {fact.KIND} {_some(fact.names)}"
