"""Making a deed stay done: a verb's result, and the truth that it leaves."""

import re
from typing import Literal

from games.adventure.intents import Handle
from games.adventure.pack.verbs import Verb, verbs
from games.adventure.play import effects
from games.adventure.telling import describing, facts
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import entities
from games.adventure.world.changes import Truth
from games.adventure.world.entities import Entity
from games.adventure.world.state import Hero
from games.adventure.world.turns import Idea
from games.references import quoting, ref, worded
from games.text import as_sentence, find_exact, shorten

LONGEST_TRUTH = 160
_OF_THEM = {"you": "them", "your": "their", "yourself": "themself"}
# A clause with “you” for its subject can't be turned round, so the deed is cut short there.
_A_CLAUSE_OF_THEIRS = re.compile(
    r",? (?:so|while|as|when|before|after|and|because|if)(?: that)? you\b.*"
    r"|,? (?:and )?\w+ (?:that )?you(?:'\w+| are| have| were| can| will)\b.*"
)


def settle(
    referee: EpisodeReferee,
    marked: str,
    source: Literal["roll", "deed", "oracle", "player", "model"],
    subject: str = "",
    question: str = "",
) -> Truth:
    world = referee.state.world
    truth = Truth(
        number=world.next_number,
        text=worded(marked),
        source=source,
        place=referee.place,
        subject=subject,
        question=question,
        has_die=source == "roll",
    )
    world.settle(truth)
    if source in ("roll", "player"):
        referee.report(facts.TruthSettled(truth=truth.text, has_die=truth.has_die))
    return truth


def in_their_words(referee: EpisodeReferee, deed: str) -> str:
    """`deed` is as it would follow “You”."""
    return as_sentence(f"{ref(referee.hero.name)} {as_an_achievement(referee.hero, deed)}")


def as_an_achievement(hero: Hero, deed: str) -> str:
    told = re.sub(
        r"\byou(rself|r)?\b",
        lambda found: _OF_THEM[found[0]],
        shorten(_A_CLAUSE_OF_THEIRS.sub("", deed), LONGEST_TRUTH),
    )
    return f"managed to {ref(quoting(hero.player, told))}"


def notice(referee: EpisodeReferee, thing: Entity) -> bool:
    """What a thing has to teach is learned before it is changed, so that no deed can lose a clue."""
    written = thing.written
    if written is None or thing.id in referee.state.facts or not written.then:
        return False
    referee.read(written.look)
    effects.once(referee, thing.id, written.then)
    return True


def change(referee: EpisodeReferee, handle: Handle, thing: Entity) -> Entity:
    """The verb's result. Nothing is told but what bystanders make of it."""
    episode, hero, verb = referee.state, referee.hero, verbs().verbs[handle.verb]
    other = entities.find(episode, hero, handle.other)
    if verb.moves or verb.sets or verb.clears:
        thing = entities.kept(episode, thing, referee.place)
        _move(referee, verb, thing, other)
        for state in verb.clears:
            thing.standing.states.pop(state, None)
        if verb.sets:
            thing.standing.states[verb.sets] = hero.name
    hero.minding = thing.id
    if thing.written and (own := thing.written.does.get(handle.verb)) and own.then:
        effects.once(referee, f"{handle.verb} {thing.id}", own.then)
    if verb.sets == "burning" and "portable" in thing.traits:
        _use_up(referee, thing)
    return thing


def _move(referee: EpisodeReferee, verb: Verb, thing: Entity, other: Entity | None) -> None:
    standing = thing.standing
    if "issued" in thing.traits or "portable" not in thing.traits | _as_written(thing):
        return
    if verb.moves or verb.in_hand:
        standing.place, standing.keeper, standing.holder = "", "", referee.hero.player
    if verb.moves == "to floor":
        standing.place, standing.holder = referee.place, 0
    elif verb.moves == "to other" and other:
        friend = entities.hero_called(referee.state, other.id)
        standing.holder = friend.player if friend else 0
        standing.keeper = other.id if other.sort == "person" else ""
        standing.place = "" if friend or standing.keeper else referee.place
        if standing.keeper:
            _take_off_the_sheet(referee, thing)


def _as_written(thing: Entity) -> set[str]:
    """An author who says what happens when a thing is taken has said that it can be."""
    return {"portable"} if thing.written and thing.written.does.keys() & {"take", "steal"} else set()


def _use_up(referee: EpisodeReferee, thing: Entity) -> None:
    if "issued" not in thing.traits:
        thing.standing.is_gone, thing.standing.holder = True, 0
        _take_off_the_sheet(referee, thing)


def _take_off_the_sheet(referee: EpisodeReferee, thing: Entity) -> None:
    prop = referee.state.world.props.get(thing.id)
    owner = referee.state.heroes.get(prop.gear_of) if prop else None
    if prop and owner:
        prop.gear_of, names = 0, [item.name for item in owner.sheet.gear]
        if name := find_exact(prop.name, names):
            del owner.sheet.gear[names.index(name)]


def leave_truth(referee: EpisodeReferee, idea: Idea, *, has_die: bool) -> None:
    """After a plan of the player's own has worked."""
    handle, deed = (idea.plan.handling, idea.plan.deed) if idea.plan else (None, "")
    thing = entities.find(referee.state, referee.hero, handle.thing) if handle else None
    text = in_their_words(referee, deed) if deed else f"{ref(referee.hero.name)}: “{ref(idea.label)}”."
    if idea.plan and idea.plan.framing and idea.plan.framing.leaves:
        leaves = idea.plan.framing.leaves
        text = ref(leaves) + "." * leaves[-1].isalnum()
    if handle and thing:
        thing, verb = change(referee, handle, thing), verbs().verbs[handle.verb]
        if verb.sets:
            text = describing.about(f"{verbs().states[verb.sets].now}.", thing)
        elif verb.moves == "to hand":
            text = describing.whereabouts(referee.state, thing) or text
    truth = settle(referee, text, "roll" if has_die else "deed", thing.id if thing else "")
    truth.beats = idea.beats
    if idea.beats:
        referee.report(facts.TruthSettled(truth=truth.text, has_die=False))
