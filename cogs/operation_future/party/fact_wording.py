"""Heroes' facts in words: a sentence each for the log, and what they add to the journal."""

from cogs.common.sentences import sentence
from cogs.common.story import Line, Style, as_logged, event, lines_of
from games.facts import Fact, facts_in
from games.operation_future import facts
from games.operation_future.rules.judgement import Judgement, Tier
from games.text import counted, listed, listed_briefly, shorten

FACTS = facts_in(facts)
# For entries from before there were facts.
FRAMES = {
    facts.SESSION: Line(Style.CHAPTER, "", "🚀"),
    facts.SPEND: Line(Style.EVENT, "", "⭐"),
}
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
    return f"{fact.hero} {fact.how} {listed_briefly(fact.items)} {where} {fact.other}"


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
    return f"{listed_briefly(fact.heroes)} kept their Hero Points and advances from {fact.from_campaign}"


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
    return f"{listed_briefly(fact.names)} recovered up to {counted(fact.ranks, 'rank')}"


@sentence.register
def _session_began(fact: facts.SessionBegan) -> str:
    return f"Session {fact.number} began, and Hero Points were topped up to {fact.hero_points}"


@sentence.register
def _scene_opened(fact: facts.SceneOpened) -> str:
    return fact.title


@sentence.register
def _session_ended(fact: facts.SessionEnded) -> str:
    return f"Session {fact.number} ended"


@sentence.register
def _check_called(fact: facts.CheckCalled) -> str:
    why = f" ({fact.label})" if fact.label else ""
    return f"{fact.by} called for {' + '.join(filter(None, (fact.stat, fact.skill)))}{why}"


def roll_line(hero: str, attempt: str, judgement: Judgement) -> Line:
    who = f"{hero}, “{attempt}”" if attempt else hero
    return Line(Style.EVENT, f"{who}: {judgement.outcome}.", "🌟" if judgement.tier > Tier.SUCCESS else "🎲")


@lines_of.register
def _session_began_in_journal(fact: facts.SessionBegan) -> list[Line]:
    return [Line(Style.CHAPTER, f"Session {fact.number}", "🚀")]


@lines_of.register
def _scene_opened_in_journal(fact: facts.SceneOpened) -> list[Line]:
    return [Line(Style.SCENE, fact.title, "🎬")]


@lines_of.register
def _rescued_in_journal(fact: facts.Rescued) -> list[Line]:
    return event(
        "⭐", f"{fact.hero} spent a Hero Point on “{fact.attempt}”. The Consequence: {fact.consequence}"
    )


@lines_of.register(facts.HitAnswered)
@lines_of.register(facts.ItemFound)
@lines_of.register(facts.SkillGained)
def _point_spent(fact: Fact) -> list[Line]:
    return as_logged("⭐", fact)


@lines_of.register
def _points_awarded_in_journal(fact: facts.PointsAwarded) -> list[Line]:
    return as_logged("⭐", fact) if fact.reason else []


@lines_of.register
def _wounded_in_journal(fact: facts.Wounded) -> list[Line]:
    return event("💥", f"{fact.name} is {fact.rank}.", is_detail=not fact.is_down)


@lines_of.register
def _gear_moved_in_journal(fact: facts.GearMoved) -> list[Line]:
    return as_logged("🎒", fact, is_detail=True)
