"""What is neither a question nor a deed with a result: colour, waiting, haggling and walking away."""

from games.adventure.answering import queries
from games.adventure.intents import Colour, Plain
from games.adventure.pack.general import general
from games.adventure.play import changing, effects, endings, flow, gathering, reactions, rulings
from games.adventure.telling.referee import EpisodeReferee, Gap
from games.adventure.world import surroundings
from games.adventure.world.state import WALKED_AWAY, Episode
from games.adventure.world.turns import Query
from games.references import ref
from games.text import capitalised, listed

HAGGLED = "_haggled"


def colour(referee: EpisodeReferee, intent: Colour) -> None:
    hero, words = referee.hero, ref(intent.words)
    if intent.how == "telling":
        changing.settle(
            referee,
            capitalised(words) + "." * (intent.words[-1:] not in ".!?…"),
            "player",
            question=hero.open_question,
        )
        hero.open_question = ""
    elif intent.how == "refrain":
        referee.say("Understood.")
    elif intent.how == "unanswered":
        referee.say(f"{words} hears you, and takes it in without a word.", "story")
    elif intent.how == "permission":
        referee.say("You can, and it takes no roll. Say so when you do.")
    elif intent.how == "musing":
        if not any(each.ruling for each in referee.state.crew):
            _tell_a_moment(referee)
        referee.say(_what_is_wanted(referee.state), "aside")
    else:
        referee.gap = Gap("")
        referee.say(f"You {words}.", "story")
        if intent.how == "deed":
            changing.settle(referee, changing.in_their_words(referee, intent.words), "deed")
        if not reactions.witness(referee, "watch"):
            _tell_a_moment(referee)


def _what_is_wanted(episode: Episode) -> str:
    """Talk among the players needs no answer, but they may have lost sight of whose move it is."""
    if rollers := [ref(each.name) for each in episode.crew if each.ruling]:
        return f"The dice are waiting for {listed(rollers)}."
    return "Say what you do, when you are ready."


def _tell_a_moment(referee: EpisodeReferee) -> bool:
    moment = referee.fresh(referee.state.scenario.places[referee.place].moments)
    referee.read(moment)
    return bool(moment)


def wait(referee: EpisodeReferee) -> None:
    episode = referee.state
    if queries.is_held_up(referee):
        return None
    if surroundings.stops_crew(episode, referee.place) or not flow.may_turn_away(episode):
        first = surroundings.urgent_obstacle(episode, referee.place) or episode.facing
        return queries.say_what_comes_first(referee, first)
    if not referee.is_sure:
        question = "If you wait, the villain's clock advances 1."
        return queries.put(referee, question, {"Let time pass": Plain(what="wait")})
    gathering.cut_to(referee, referee.place)
    referee.read(referee.dice.pick(general().waits))
    effects.tick(referee, 1)
    return flow.carry_on(referee)


def haggle(referee: EpisodeReferee) -> None:
    story = referee.state.story
    if HAGGLED in referee.state.facts or not story.haggle:
        referee.read("The terms are what they are. You can take them, or walk away.")
    else:
        referee.read(story.haggle)
        effects.once(referee, HAGGLED, story.on_haggle)


def think_of_leaving(referee: EpisodeReferee) -> None:
    """It is the whole crew's question, so it goes on the board."""
    if not queries.is_held_up(referee):
        question = "You can walk away. It ends the episode for the whole crew."
        referee.state.query = Query(question=question, keys=["quit"])
        referee.state.decision += 1


def walk_away(referee: EpisodeReferee) -> None:
    """One player can't throw away everyone's evening."""
    episode, hero = referee.state, referee.hero
    is_seconded = episode.query is not None and episode.query.first_to_agree not in (0, hero.player)
    if is_seconded or len(episode.crew) == 1:
        return endings.end(referee, WALKED_AWAY)
    question = "One of you wants to walk away. It ends the episode if a second agrees."
    episode.query = Query(question=question, keys=["quit"], first_to_agree=hero.player)
    episode.decision += 1
    return None


def stand_corrected(referee: EpisodeReferee) -> None:
    """The players are the judges of what they meant, and of what they remember."""
    hero = referee.hero
    if hero.ruling or hero.query:
        hero.query = None
        rulings.withdraw(referee.state, hero)
        referee.say("My mistake. That is taken back, at no cost. Tell me again, in a few words, what you do.")
    else:
        referee.say("You may well be right, and I am sorry. Play on as you remember it: what do you do?")


def own_up(referee: EpisodeReferee) -> None:
    referee.was_unclear = True
    referee.say("I didn't follow that, so nothing has happened. Say it another way, or ask what you can do.")
