"""The one way from an intent to the world, whether a button made it or a typed line."""

from games.adventure import intents
from games.adventure.answering import (
    about_the_game,
    about_the_scene,
    going,
    handling,
    idling,
    improvised,
    lending,
    looking,
    plans,
    queries,
    talking,
)
from games.adventure.intents import Intent
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import entities, surroundings
from games.errors import Refusal
from games.references import ref

TABLE_TALK = "I took that as table talk, so nothing happened in the story."


def carry_out(referee: EpisodeReferee, intent: Intent) -> None:
    match intent:
        case intents.AskGame(about="surroundings") if referee.state.place:
            looking.look(referee, intents.Look())
        case intents.AskGame():
            about_the_game.answer(referee, intent)
        case intents.AskScene():
            about_the_scene.answer(referee, intent)
        case intents.Look():
            looking.look(referee, intent)
        case intents.Ask():
            talking.ask(referee, intent)
        case intents.Say():
            talking.say(referee, intent)
        case intents.Handle():
            handling.handle(referee, intent)
        case intents.Borrow():
            lending.lend(referee, intent)
        case intents.Produce():
            handling.produce(referee, intent)
        case intents.Go():
            going.go(referee, intent)
        case intents.Face():
            plans.face(referee, intent)
        case intents.HandOver():
            plans.hand_over(referee, intent)
        case intents.Choose():
            plans.choose(referee, intent)
        case intents.Plan():
            _rule_on(referee, intent)
        case intents.Assist():
            plans.assist(referee, intent.friend)
        case intents.Tell():
            improvised.tell(referee, intent)
        case intents.Colour():
            idling.colour(referee, intent)
        case intents.Consider():
            _consider(referee, intent.deeds)
        case intents.Plain():
            _do_plainly(referee, intent.what)


def _rule_on(referee: EpisodeReferee, plan: intents.Plan) -> None:
    """No roll does to a thing what it would refuse without one."""
    handle = plan.handling
    thing = entities.find(referee.state, referee.hero, handle.thing) if handle else None
    if handle and thing and (refusal := handling.refusal_of(referee, handle, thing)):
        if not plan.obstacle:
            return referee.say(refusal, "story")
        plan = plan.model_copy(update={"handling": None})
    return plans.rule(referee, plan)


def _consider(referee: EpisodeReferee, deeds: list[intents.Deed]) -> None:
    episode, first = referee.state, deeds[0]
    choices = [each for each in deeds if isinstance(each, intents.Choose)]
    walks = [each for each in deeds if isinstance(each, intents.Go)]
    if len(choices) > 1:
        here = surroundings.choices(episode, referee.place)
        answers = {here[each.choice].label: each for each in choices if each.choice in here}
        queries.put(referee, "It is one or the other.\n" + queries.meanings(referee, choices), answers)
    elif len(walks) > 1:
        is_final = not any(surroundings.has_way_back(episode, referee.place, each.to) for each in walks)
        question = "There is no way back from either, so the crew must keep together. Which is it?"
        labelled = {going.label_for(episode, referee.place, each.to): each for each in walks}
        queries.put(referee, question if is_final else "Which way first?", labelled)
    elif isinstance(first, intents.Go):
        going.confirm(referee, first)
    elif isinstance(first, intents.Borrow):
        name = episode.story.people[first.owner].name
        queries.put(referee, f"You can ask {name} for it.", {"Ask for it": first})
    elif isinstance(first, intents.Handle):
        handling.handle(referee, first, is_asked_about=True)
    elif isinstance(first, intents.Say) and first.act in ("blow", "threat", "insult"):
        name = episode.story.people[first.to].name
        queries.put(referee, f"You can, but {name} will not forget it.", {f"Turn on {name}": first})
    elif isinstance(first, intents.Face) and first.obstacle in surroundings.obstacles(episode, referee.place):
        obstacle = episode.scenario.obstacle(first.obstacle)
        prompt = ref(fill(episode, obstacle.prompt, referee.hero))
        queries.put(referee, f"You can try, and it will take a roll. {prompt}", {obstacle.name: first})
    elif isinstance(first, intents.Plain) and first.what in _PLAIN_LABELS:
        question = "You could ask for better terms." if first.what == "haggle" else "You can."
        queries.put(referee, question, {_PLAIN_LABELS[first.what]: first})
    else:
        carry_out(referee, first)


_PLAIN_LABELS = {
    "help": "Assist",
    "gather": "Gather the crew",
    "leaving": "Walk away…",
    "haggle": "Press for more",
}


def _do_plainly(referee: EpisodeReferee, what: str) -> None:
    if what == "table talk":
        raise Refusal(TABLE_TALK)
    {
        "wait": idling.wait,
        "haggle": idling.haggle,
        "leaving": idling.think_of_leaving,
        "quit": idling.walk_away,
        "review": about_the_game.review,
        "gather": going.gather,
        "help": plans.assist,
        "how": plans.ask_how,
        "take over": plans.take_over,
        "no more dice": plans.refuse_a_die,
        "protest": idling.stand_corrected,
        "unclear": idling.own_up,
    }[what](referee)
