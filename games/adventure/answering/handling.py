"""Doing something to a thing: it is done, or ruled on, or refused in the fiction."""

from games.adventure.answering import looking, plans, queries
from games.adventure.intents import Choose, Face, Handle, Look, Plan, Produce
from games.adventure.pack import lexicon
from games.adventure.pack.entities import Act
from games.adventure.pack.verbs import verbs
from games.adventure.play import changing, reactions
from games.adventure.telling import describing
from games.adventure.telling.describing import about
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import GEAR, Entity
from games.adventure.world.state import Episode
from games.operation_future.facts import ItemFound
from games.operation_future.sheets import hero_points
from games.operation_future.sheets.sheet import move_item
from games.references import quoting, ref
from games.text import MAX_NAME, capitalised, shorten


def handle(referee: EpisodeReferee, intent: Handle, *, is_asked_about: bool = False) -> None:
    episode, hero = referee.state, referee.hero
    thing = entities.find(episode, hero, intent.thing)
    if thing is None:
        return _lacks(referee, intent)
    hero.minding = thing.id
    if thing.sort != "thing":
        return referee.say(about("You think better of doing that to {thing}.", thing))
    if _starts_something(referee, intent, thing):
        return None
    intent = _as_it_amounts_to(intent, thing)
    if refusal := refusal_of(referee, intent, thing):
        return referee.say(refusal, "story")
    if skills := skills_for(intent, thing):
        return plans.rule(referee, Plan(words=intent.deed, deed=intent.deed, skills=skills, handling=intent))
    if is_asked_about:
        return queries.put(referee, "Yes, nobody minds, and it takes no roll.", {ref(intent.deed): intent})
    if not referee.is_sure and _costs_gear(referee, intent, thing):
        question = about("That takes {thing} off the sheet for good. Do you?", thing)
        return queries.put(referee, question, {ref(intent.deed): intent})
    return _do(referee, intent, thing)


def _starts_something(referee: EpisodeReferee, intent: Handle, thing: Entity) -> bool:
    episode = referee.state
    id = thing.written.starts.get(intent.verb) if thing.written else None
    if id is None or not surroundings.is_on_offer(episode, referee.place, id):
        return False
    if id in episode.story.choices:
        plans.choose(referee, Choose(choice=id))
    else:
        plans.face(referee, Face(obstacle=id))
    return True


def _as_it_amounts_to(intent: Handle, thing: Entity) -> Handle:
    """To take what someone has is to steal it, and to steal what nobody has is only to take it."""
    own = {*thing.written.does, *thing.written.refuses} if thing.written else set()
    if intent.verb not in ("take", "steal") or (intent.verb in own and not thing.standing.place):
        return intent
    other_verb = "steal" if intent.verb == "take" else "take"
    is_other = other_verb in own or (other_verb == "steal") == bool(thing.standing.keeper)
    return intent.model_copy(update={"verb": other_verb}) if is_other else intent


def _is_written(intent: Handle, thing: Entity) -> bool:
    return bool(thing.written and intent.verb in thing.written.does)


def refusal_of(referee: EpisodeReferee, intent: Handle, thing: Entity) -> str:
    """Why it can't be done, in the fiction. Nothing if it can."""
    episode, hero, verb = referee.state, referee.hero, verbs().verbs[intent.verb]
    if verb.sets in thing.standing.states and verb.sets not in ("moved", "running"):
        return describing.state_of(thing, verb.sets)
    if intent.verb in ("take", "steal") and entities.is_carried(thing, hero):
        return about("You have {thing} already.", thing)
    if thing.written and intent.verb in thing.written.refuses:
        return ref(fill(episode, thing.written.refuses[intent.verb], hero))
    if (
        thing.id.startswith(entities.UNMADE)
        and (verb.moves or verb.is_rough)
        and _is_the_plots(episode, thing)
    ):
        return about("{Thing} {is} not to be had so easily. There may be a better moment.", thing)
    if thing.standing.holder not in (0, hero.player) and (verb.in_hand or verb.moves or verb.is_rough):
        return f"{describing.whereabouts(episode, thing)} You would have to ask for it."
    if _is_written(intent, thing):
        return ""
    if verb.in_hand and thing.standing.keeper:
        return f"{describing.whereabouts(episode, thing)} You would have to get hold of it first."
    if intent.verb == "repair" and {"broken", "cut"}.isdisjoint(thing.standing.states):
        return "" if "device" in thing.traits else about("You find nothing in {thing} to mend.", thing)
    unmoved = next((text for trait, text in verbs().unmoved.items() if trait in thing.traits), "")
    is_untouchable = not thing.traits.isdisjoint(("distant", "intangible"))
    if is_untouchable and not verb.at_any_distance:
        return about(unmoved, thing)
    if verb.needs and thing.traits.isdisjoint(verb.needs):
        return about(verb.cannot or unmoved, thing)
    return ""


def _is_the_plots(episode: Episode, thing: Entity) -> bool:
    """A key that is only in the prose can't be taken, if a later scene is about getting it."""
    noun = lexicon.head_of(thing.name)
    return any(
        noun == lexicon.head_of(each.name) and f"tried {id}" not in episode.facts
        for id, each in episode.story.obstacles.items()
    )


def skills_for(intent: Handle, thing: Entity) -> list[str]:
    """None, if it takes no roll."""
    verb = verbs().verbs[intent.verb]
    if thing.written and (own := thing.written.does.get(intent.verb)):
        return own.skills or []
    return list(verb.skills) if thing.traits.isdisjoint(verb.easy) else []


def _costs_gear(referee: EpisodeReferee, intent: Handle, thing: Entity) -> bool:
    prop = referee.state.world.props.get(thing.id)
    is_gear = thing.id.startswith(GEAR) or bool(prop and prop.gear_of)
    is_given_away = intent.verb == "give" and intent.other in referee.state.story.people
    return is_gear and (is_given_away or intent.verb == "burn")


def _do(referee: EpisodeReferee, intent: Handle, thing: Entity) -> None:
    episode, verb = referee.state, verbs().verbs[intent.verb]
    other = entities.find(episode, referee.hero, intent.other)
    if intent.verb == "give" and other is None:
        return referee.say(about("You hold out {thing}. Who is it for?", thing))
    was_noticed, was_improvised = changing.notice(referee, thing), False
    own = thing.written.does.get(intent.verb) if thing.written else None
    if own and referee.is_first_telling(own.text):
        referee.read(own.text)
    elif intent.verb in ("search", "listen", "address") and thing.written and thing.id not in episode.facts:
        looking.look(referee, Look(at=thing.id))
    elif referee.improvise(intent.told):
        was_improvised = True
    elif verb.done and not (was_noticed and verb.at_any_distance):
        referee.say(about(verb.done, thing, other=other.name if other else ""), "story")
    elif not verb.done:
        referee.say(f"You {ref(intent.deed)}. {verb.then}".strip(), "story")
    if not _hand_over_gear(referee, intent, thing):
        thing = changing.change(referee, intent, thing)
    if not verb.done and (verb.sets or verb.moves):
        changing.settle(referee, changing.in_their_words(referee, intent.deed), "deed", thing.id)
    return _let_people_react(referee, intent, thing, other, is_told=bool(own) or was_improvised)


def _hand_over_gear(referee: EpisodeReferee, intent: Handle, thing: Entity) -> bool:
    """Between heroes it moves from one sheet to the other."""
    friend = entities.hero_called(referee.state, intent.other)
    if intent.verb != "give" or friend is None or not thing.id.startswith(GEAR):
        return False
    move_item(referee.hero.sheet, friend.sheet, thing.id.removeprefix(GEAR))
    return True


def _let_people_react(
    referee: EpisodeReferee, intent: Handle, thing: Entity, other: Entity | None, *, is_told: bool
) -> None:
    if other and other.sort == "person" and intent.verb in ("give", "show"):
        reactions.turn_to(referee, other.id)
        act: Act = "gift" if intent.verb == "give" else "shown"
        line = referee.state.story.people[other.id].shown.get(thing.id)
        if line and referee.is_first_telling(line):
            reactions.speak(referee, other.id, line)
            reactions.remember(referee, other.id, act)
        elif intent.told:
            reactions.remember(referee, other.id, act)
        else:
            reactions.react(referee, other.id, act)
    elif not is_told and verbs().verbs[intent.verb].is_rough:
        reactions.witness(referee, "alarm")


def _lacks(referee: EpisodeReferee, intent: Handle) -> None:
    episode, hero, name = referee.state, referee.hero, intent.wanted
    known = next(
        (each for each in entities.every_thing(episode, referee.place) if each.id == intent.thing), None
    )
    if known:
        return referee.say(describing.whereabouts(episode, known) or about("{Thing} {is} not here.", known))
    if not name:
        return referee.say("Which thing do you mean?")
    lack = f"There is no {ref(name)} to hand."
    is_needed = verbs().verbs[intent.verb].in_hand or intent.verb in ("use", "take")
    if is_needed and hero.sheet.hero_points and "fixed" not in lexicon.traits_of(name):
        question = f"{lack} For a Hero Point, you could turn out to have just the thing."
        return queries.put(referee, question, {"Spend a Hero Point": Produce(name=name)})
    return referee.say(lack)


def produce(referee: EpisodeReferee, intent: Produce) -> None:
    hero = referee.hero
    if not referee.is_sure:
        question = f"Spend a Hero Point to have this, good for one use: {ref(intent.name)}?"
        return queries.put(referee, question, {"Spend a Hero Point": intent})
    item = hero_points.find_item(hero.sheet, capitalised(shorten(intent.name, MAX_NAME)))
    hero.minding = GEAR + item.name
    return referee.report(ItemFound(hero=hero.name, item=quoting(hero.player, item.name)), hero)
