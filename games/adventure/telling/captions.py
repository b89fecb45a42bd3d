"""An episode's facts as its events.

Every turn-based game's events have text, which programs that play one without Discord rely on. So this
one piece of wording lies beside the rules. They say only what happened.
"""

from typing import NamedTuple

from games.adventure.telling import facts
from games.facts import Fact
from games.operation_future.combat.fight_facts import FoeAttacked, FoeHurt
from games.operation_future.facts import HitAnswered, ItemFound, Rescued, Wounded
from games.operation_future.rules.judgement import Judgement, Tier
from games.text import capitalised, counted, listed


class Caption(NamedTuple):
    kind: str
    text: str


_GAINS = {
    "edge": "You gain an edge: an extra die for a roll of your choice.",
    "weakness": "You know a weakness: TNs in the climax are {count} lower.",
    "mend": "You catch your breath, and recover a Damage Rank.",
    "tidy": "You tie up a loose end: one Consequence won't come back.",
}
_PARTINGS = {
    "went alone": ("goes on alone", "go on alone"),
    "stayed": ("stays behind, with a roll to make", "stay behind, with rolls to make"),
    "gathered": ("catches up", "catch up"),
}
_GROWTH = {"advance": "now has", "keepsake": "keeps", "scar": "bears a scar:"}


def caption(fact: Fact) -> Caption:
    return _of_the_story(fact) or _of_exploring(fact) or _of_a_hero(fact) or _of_the_table(fact)


def _of_the_story(fact: Fact) -> Caption | None:
    match fact:
        case facts.Passage(how=how, text=text):
            return Caption(how, text)
        case facts.SceneBegan(is_climax=True):
            return Caption("scene", f"Climax: {fact.title}")
        case facts.SceneBegan():
            return Caption("scene", fact.title)
        case facts.EpisodeEnded(how="abandoned"):
            return Caption("note", "The episode ends here, unfinished.")
        case facts.EpisodeEnded():
            return Caption("scene", f"Epilogue: {fact.ending}")
        case facts.ClockMoved():
            moved = "advances" if fact.steps > 0 else "goes back"
            return Caption("clock", f"The villain's clock {moved} to {fact.filled} of {fact.size}.")
        case facts.Gained(from_ally=""):
            return Caption("gain", _GAINS[fact.how].format(count=fact.count))
        case facts.Gained():
            return Caption(
                "gain", f"{fact.from_ally} gives you {fact.count} edges. Each is an extra die on one roll."
            )
        case facts.Setback(how="nobody standing"):
            return Caption("note", "Nobody is left standing, and it is a while before anyone stirs.")
        case facts.Setback(how="out of rounds"):
            return Caption("note", f"{counted(fact.rounds, 'round')} have gone, and time is on their side.")
        case facts.Setback():
            return Caption("note", "That leaves an opening: the foe gets an extra attack this round.")
    return None


def _of_exploring(fact: Fact) -> Caption | None:
    match fact:
        case facts.Acted(how="typed"):
            return Caption("said", f"{fact.hero}: “{fact.words}”")
        case facts.Acted():
            return Caption("pressed", f"{fact.hero}: {fact.words}")
        case facts.Returned():
            return Caption("place", fact.place)
        case facts.PersonMet():
            return Caption("met", f"You meet {fact.name}.")
        case facts.AttitudeChanged():
            return Caption("attitude", f"{capitalised(fact.person)} is now {fact.how}.")
        case facts.ClueLearned():
            return Caption("clue", f"Clue: {fact.clue}")
        case facts.ChoiceMade():
            return Caption("choice", f"You choose: {fact.choice}")
        case facts.TruthSettled():
            use = " It gives a die to whoever makes use of it." * fact.has_die
            return Caption("truth", fact.truth + use)
        case facts.CrewParted():
            one, several = _PARTINGS[fact.how]
            return Caption("note", f"{listed(fact.heroes)} {one if len(fact.heroes) == 1 else several}.")
        case facts.RulingLapsed():
            return Caption("note", f"The moment for {fact.hero}'s plan has passed. It has cost nothing.")
        case facts.Reviewed():
            return Caption("story", _review(fact))
    return None


def _review(fact: facts.Reviewed) -> str:
    lines = [f"• {clue}" for clue in fact.clues] or ["You have no clues yet."]
    if fact.aim:
        lines.append(f"Your aim: {fact.aim}")
    if fact.leads:
        lines.append(f"There is more to find in: {'; '.join(fact.leads)}.")
    return "\n".join(lines)


def _of_a_hero(fact: Fact) -> Caption | None:
    match fact:
        case facts.FoeSwayed():
            return Caption(
                "note", f"It works, and hurts nobody. {fact.foe}: {fact.left} of {fact.ranks} ranks left."
            )
        case facts.ToppedUp():
            return Caption(
                "award", f"{fact.hero} starts the episode with {counted(fact.points, 'Hero Point')}."
            )
        case facts.Grew():
            return Caption("growth", f"{fact.hero} {_GROWTH[fact.how]} {fact.what}.")
        case facts.Attempted():
            return _of_a_roll(fact.hero, f"“{fact.attempt}”", fact.judgement)
        case FoeAttacked():
            return _of_a_roll(fact.defender, "avoiding the attack", fact.judgement)
        case FoeHurt():
            return Caption(
                "note", f"{fact.damage} Damage dealt. {fact.foe}: {fact.left} of {fact.ranks} ranks left."
            )
        case Wounded():
            return Caption("hit", f"{fact.name} takes {fact.damage} Damage, and is {fact.rank}.")
        case ItemFound():
            return Caption("spend", f"{fact.hero} spends a Hero Point to have just the thing: {fact.item}.")
        case Rescued():
            return Caption("spend", f"{fact.hero} spends a Hero Point to succeed at “{fact.attempt}”.")
        case HitAnswered(how="protect"):
            deed = f"protect {fact.struck}. {fact.hero} is {fact.hero_rank}"
            return Caption("spend", f"{fact.hero} spends a Hero Point to {deed}.")
        case HitAnswered():
            deed = f"{fact.how} the hit. {fact.struck} is {fact.struck_rank}"
            return Caption("spend", f"{fact.hero} spends a Hero Point to {deed}.")
        case facts.DaringRewarded():
            return Caption("award", f"{fact.hero} earns a Hero Point for daring.")
    return None


def _of_the_table(fact: Fact) -> Caption:
    match fact:
        case facts.CrewChanged(how="joined"):
            return Caption("join", f"{fact.hero} joins the crew.")
        case facts.CrewChanged():
            return Caption("join", f"{fact.hero} stays with the ship for now.")
        case facts.SpotlightMoved(how="passed"):
            return Caption("note", f"{fact.hero} makes way for {fact.to}.")
        case facts.SpotlightMoved():
            return Caption("note", f"{fact.hero} is out of the scene.")
        case facts.GmSteppedIn(how="set tn"):
            return Caption("note", f"The GM sets the TN to {fact.tn}.")
        case facts.GmSteppedIn():
            return Caption("note", "The GM cuts ahead.")
    raise NotImplementedError(f"{type(fact).__name__} has no caption")


def _of_a_roll(hero: str, action: str, judgement: Judgement) -> Caption:
    check = judgement.check
    terms = " + ".join(f"{part.name} {part.value}" for part in check.parts)
    dice = "+".join(map(str, judgement.base))
    if judgement.extra:
        dice = f"{judgement.die} (base {dice}, extra {', '.join(map(str, judgement.extra))})"
    working = f"{terms} + die {dice} = {judgement.total} against TN {check.tn}"
    kind = "great" if judgement.tier > Tier.SUCCESS else "roll"
    return Caption(kind, f"{hero}, {action}: {judgement.outcome}. {working}.")
