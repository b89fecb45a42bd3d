"""Looking at a place, a thing or a person. It is free, and changes only what is known."""

from games.adventure.answering import about_the_game
from games.adventure.intents import AskGame, Look
from games.adventure.pack.general import general
from games.adventure.pack.lexicon import stems
from games.adventure.pack.scenario import CLOSER
from games.adventure.play import effects
from games.adventure.telling import describing
from games.adventure.telling.referee import EpisodeReferee, Gap
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.entities import Entity
from games.references import ref
from games.text import listed


def look(referee: EpisodeReferee, intent: Look) -> None:
    episode, hero = referee.state, referee.hero
    if intent.test:
        referee.say(f"You {ref(intent.test)}, and get nothing that you could swear to.", "story")
    if not intent.at:
        return _search(referee) if intent.is_search else _look_around(referee)
    entity = entities.find(episode, hero, intent.at)
    if entity is None:
        return referee.say("That isn't here to be looked at.")
    if intent.is_near:
        own_up_to_a_guess(referee)
    if entity.sort == "person":
        return _study(referee, entity.id)
    if entity.sort != "thing":
        about = AskGame(about="ship") if entity.sort == "ship" else AskGame(about="health", subject=entity.id)
        return about_the_game.answer(referee, about)
    hero.minding = entity.id
    return _look_at(referee, entity)


def own_up_to_a_guess(referee: EpisodeReferee) -> None:
    """Before something that may not be the answer to what was asked."""
    referee.say(referee.dice.pick(general().guesses))


def _look_around(referee: EpisodeReferee) -> None:
    referee.read(surroundings.description(referee.state, True, referee.place))
    referee.say(describing.changes_at(referee.state, referee.place), "story")


def _search(referee: EpisodeReferee) -> None:
    """It turns up the next thing that is worth a look, and names what else there is."""
    episode = referee.state
    things = entities.things_at(episode, referee.place)
    unseen = [each for each in things if each.written and each.id not in episode.facts]
    notable = [each for each in unseen if each.written and not each.written.scenery]
    if notable:
        referee.say(f"Your eye falls on {notable[0].name}.", "story")
        referee.hero.minding = notable[0].id
        _look_at(referee, notable[0])
    others = [each.name for each in (*notable[1:], *unseen) if each not in notable[:1]]
    if names := list(dict.fromkeys(others))[:4]:
        referee.say(f"You {'also ' * bool(notable)}notice {listed(names)}.")
    elif not notable:
        referee.say("You go over the place with care. You have found all that a look will find.")


def _look_at(referee: EpisodeReferee, thing: Entity) -> None:
    episode, condition = referee.state, describing.condition_of(thing)
    is_unrecognisable = not {"burning", "broken"}.isdisjoint(thing.standing.states)
    if thing.written and not (is_unrecognisable and thing.id in episode.facts):
        referee.read(thing.written.look)
        effects.once(referee, thing.id, thing.written.then)
    elif not condition:
        _look_at_prop(referee, thing)
    referee.say(" ".join(condition), "story")
    closer = surroundings.obstacles(episode, referee.place).get(CLOSER + thing.id)
    if closer and not referee.is_sure:
        referee.say(f"A roll could tell you more: “{closer.name}”.", "aside")


def _look_at_prop(referee: EpisodeReferee, thing: Entity) -> None:
    """All that there is to go on is the sentence that mentions it."""
    referee.gap = Gap("")
    if thing.standing.holder:
        return referee.say(describing.about("{Thing} {is} in good order, and ready to hand.", thing))
    for known in knowledge.within_reach(referee.state, referee.hero):
        if (
            known.sort not in ("truth", "detail")
            and stems(thing.name)
            and stems(thing.name) <= stems(known.text)
        ):
            referee.read(known.text)
            return referee.say("A closer look shows nothing more.")
    if thing.id.startswith(entities.UNMADE):
        return referee.say(
            describing.about("You go over {thing}, and find nothing that bears on your errand.", thing)
        )
    return referee.say(describing.about("There is nothing out of the ordinary about {thing}.", thing))


def _study(referee: EpisodeReferee, id: str) -> None:
    episode = referee.state
    referee.hero.talking_to = id
    referee.read(episode.story.people[id].look)
    held = [
        ref(each.name)
        for each in entities.things_at(episode, referee.place)
        if each.standing.keeper == id and each.id in episode.world.things
    ]
    referee.say(f"You can see {listed(held)}, too." if held else "", "story")
    referee.say(describing.grudges_of(episode, id), "story")
