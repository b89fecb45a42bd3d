"""Heroes' facts in words: a sentence each for the log, and what they add to the journal."""

from cogs.common.story import Line, Style, as_logged, event, worded_by
from games.facts import Fact, facts_in
from games.operation_future import facts
from games.operation_future.rules.judgement import Judgement, Tier
from games.text import counted, listed, listed_briefly, shorten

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


def _in_the_log(fact: Fact) -> str:
    match fact:
        case facts.SheetChanged():
            line = _SHEET_CHANGES[fact.how].format(by=fact.by, name=fact.name, details=listed(fact.details))
            return shorten(line, MAX_LINE)
        case facts.RanksSet():
            return shorten(
                f"{fact.name} now has {listed([_new_rank(*each) for each in fact.changes])}", MAX_LINE
            )
        case facts.GearMoved():
            where = {"gave": "to", "stowed": "aboard", "took": "from"}[fact.how]
            return f"{fact.hero} {fact.how} {listed_briefly(fact.items)} {where} {fact.other}"
        case facts.AdvancesAwarded():
            who = listed(fact.heroes) if len(fact.heroes) < 9 else "Every hero"
            return f"{who} earned an advance"
        case facts.PointsAwarded():
            return _points_awarded(fact)
        case facts.PointsRestored():
            return (
                f"{listed_briefly(fact.heroes)} kept their Hero Points and advances from {fact.from_campaign}"
            )
        case facts.Rescued():
            deed = f"turn a failure ({fact.attempt}) into a Success with a Consequence"
            return f"{fact.hero} spent a Hero Point to {deed}"
        case facts.HitAnswered():
            deeds = {
                "dodge": "dodge, and the attack hits something else.",
                "reduce": "reduce the hit.",
                "protect": f"protect {fact.struck}. {fact.hero} is {fact.hero_rank}, and",
            }
            return f"{fact.hero} spent a Hero Point to {deeds[fact.how]} {fact.struck} is {fact.struck_rank}"
        case facts.ItemFound():
            return f"{fact.hero} spent a Hero Point to have just the thing: {fact.item}"
        case facts.SkillGained(hero=hero):
            return f"{hero} spent a Hero Point to gain {fact.skill} 1, which is related to {fact.related_to}"
        case facts.Wounded():
            return f"{fact.name} took {fact.damage} Damage: {fact.rank}"
        case facts.Recovered():
            return f"{listed_briefly(fact.names)} recovered up to {counted(fact.ranks, 'rank')}"
        case facts.SessionBegan():
            return f"Session {fact.number} began, and Hero Points were topped up to {fact.hero_points}"
        case facts.SceneOpened():
            return fact.title
        case facts.SessionEnded():
            return f"Session {fact.number} ended"
        case facts.CheckCalled():
            why = f" ({fact.label})" if fact.label else ""
            return f"{fact.by} called for {' + '.join(filter(None, (fact.stat, fact.skill)))}{why}"
    return fact.TAG


def _new_rank(name: str, before: int, after: int) -> str:
    return f"{name} {after}" if before in (0, after) else f"{name} {after} (was {before})"


def _points_awarded(fact: facts.PointsAwarded) -> str:
    who = fact.heroes[0] if len(fact.heroes) == 1 else "Every hero"
    verb = "gained" if fact.points > 0 else "lost"
    up_to = "up to " if len(set(fact.changes)) > 1 else ""
    why = f": {fact.reason}" if fact.reason else ""
    return f"{who} {verb} {up_to}{counted(max(map(abs, fact.changes)), 'Hero Point')}{why}"


def _in_the_journal(fact: Fact) -> list[Line]:
    match fact:
        case facts.SessionBegan():
            return [Line(Style.CHAPTER, f"Session {fact.number}", "🚀")]
        case facts.SceneOpened():
            return [Line(Style.SCENE, fact.title, "🎬")]
        case facts.Rescued(hero=hero, attempt=attempt):
            return event(
                "⭐", f"{hero} spent a Hero Point on “{attempt}”. The Consequence: {fact.consequence}"
            )
        case facts.HitAnswered() | facts.ItemFound() | facts.SkillGained():
            return as_logged("⭐", fact)
        case facts.PointsAwarded() if fact.reason:
            return as_logged("⭐", fact)
        case facts.Wounded():
            return event("💥", f"{fact.name} is {fact.rank}.", is_detail=not fact.is_down)
        case facts.GearMoved():
            return as_logged("🎒", fact, is_detail=True)
    return []


def roll_line(hero: str, attempt: str, judgement: Judgement) -> Line:
    who = f"{hero}, “{attempt}”" if attempt else hero
    return Line(Style.EVENT, f"{who}: {judgement.outcome}.", "🌟" if judgement.tier > Tier.SUCCESS else "🎲")


FACTS = worded_by(facts_in(facts), _in_the_log, _in_the_journal)
