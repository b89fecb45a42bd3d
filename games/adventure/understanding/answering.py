"""The GM's answer to typed text: an answer, a ruling, a question, or a nod."""

from collections.abc import Mapping

from games.adventure import moves
from games.adventure.pack.general import general
from games.adventure.play import exploring, flow, rulings
from games.adventure.telling import facts
from games.adventure.telling.referee import EpisodeReferee, fill
from games.adventure.understanding import deeds, gaps, readings, replies, weighing, wording
from games.adventure.understanding.readings import Reading
from games.adventure.understanding.weighing import Hearing
from games.adventure.world import surroundings
from games.adventure.world.state import Episode, Hero
from games.errors import Refusal
from games.hearing import Heard, Listen, Utterance
from games.operation_future import listening
from games.references import quoting, ref
from games.text import find_exact, listed
from games.turns import Move, Option

# To be acted on, a reading must be this likely, and idle talk no likelier than this.
SURE_ENOUGH, IDLE_AT_MOST = 0.3, 0.15
# The same, for one that would teach a clue or move the crew.
SURE_OF_A_CHANGE, IDLE_FOR_A_CHANGE = 0.5, 0.02
SURE_OF_A_CHOICE = 0.9
# A ruling changes nothing, so one is offered even for what is more likely idle.
WORTH_A_RULING = 0.2
SURELY_IDLE, LIKE_A_LOOK = 0.8, 0.1
# A walk must name its place, or be this like a phrase for it. Otherwise it may be to somewhere not on offer.
SAME_PLACE = 0.55
_NEVER_GUESSED = ("else", "leaving", "wait")
# How sure the listener must be that a line refuses the whole job.
A_REFUSAL = 0.3
UNSURE = "I'm not sure what you hope to achieve. Is it one of these? Or say it another way."
_STILL_STANDS = "That changes nothing, and the roll still stands. Say it plainly, or press a button."
NO_BEARING = "Nothing in the story turns on that. You could look around, or ask someone what they know."


def utterance_of(episode: Episode, player: int, typed: str) -> Utterance | None:
    """What `answer` will ask the listener. None for a plain reply, such as “roll it”."""
    hero, text = episode.heroes[player], listening.checked_deed(typed)
    options = {option.move.key: option for option in moves.options(episode, player)}
    if moves.DO not in options or replies.keys_meant(episode, hero, text, _open_moves(options)):
        return None
    return weighing.possibilities(episode, hero, text)[-1]


def _open_moves(options: Mapping[str, Option]) -> dict[str, Move]:
    return {key: option.move for key, option in options.items() if option.deed}


def answer(referee: EpisodeReferee, typed: str, listen: Listen) -> None:
    episode, hero = referee.state, referee.actor
    assert hero
    text = quoting(hero.player, listening.checked_deed(typed))
    options = {option.move.key: option for option in moves.options(episode, hero.player)}
    if keys := replies.keys_meant(episode, hero, text, _open_moves(options)):
        return _reply(referee, keys, text)
    if moves.DO not in options:
        raise Refusal(_what_is_awaited(episode, options))
    if episode.phase == "choose" and hero is not episode.hero and replies.offers_help(episode, text):
        raise Refusal(_STILL_STANDS) if replies.is_hesitant(text) else _no_die_to_add(hero)
    if (episode.phase == "choose" or episode.query) and replies.is_assent(text):
        raise Refusal(_what_is_awaited(episode, options))
    hearing = weighing.listen_to(episode, hero, text, listen)
    if hearing is None:
        return answer_unheard(referee, {"action": text})
    to_whom = hearing.to_whom
    referee.report(facts.Acted(how="typed", hero=hero.name, words=text), hero)
    if to_whom and to_whom not in surroundings.people(episode):
        name = episode.story.people[to_whom].name
        return referee.read(f"You look round for {name}, who isn't here.")
    ranked = weighing.ranked(hearing)
    _act_on(referee, ranked, hearing, text, options)
    meant = next(reading for _, reading in ranked if reading.key == referee.understood_as)
    if not episode.outcome:
        referee.gap = gaps.find(episode, hearing, meant, text, was_unsure=bool(referee.might_mean))
    return None


def _reply(referee: EpisodeReferee, keys: list[str], text: str) -> None:
    episode, hero = referee.state, referee.actor
    assert hero
    referee.understood_as = keys[0]
    for key in keys:  # Each may close the next, as the second extra die does a third.
        option = next((each for each in moves.options(episode, hero.player) if each.move.key == key), None)
        if option and key == keys[0] and (option.is_announced or key == "assist"):
            referee.report(facts.Acted(how="typed", hero=hero.name, words=text), hero)
        if option:
            option.make(referee)
    if episode.phase == "choose":  # So that the new odds are shown under what was typed.
        episode.decision += 1


def _what_is_awaited(episode: Episode, options: Mapping[str, Option]) -> str:
    shown = [option.move for option in options.values() if option.deed and not option.move.by_command]
    if labels := [f"“{move.label}”" for move in shown if not move.menu]:
        return f"Nothing has changed: I need a plain answer. Say or press {listed(labels[:5], 'or')}."
    return "Someone else has a decision to make first. ⟦/status⟧ says who."


def _no_die_to_add(hero: Hero) -> Refusal:
    return Refusal(
        f"{hero.name} can't add a die to this roll: a friend assists once in each place, and only if a die "
        "would change the odds. To take the roll over, begin with “let me”."
    )


def _with_a_roll_waiting(
    referee: EpisodeReferee, best: Reading, heard: Heard, text: str, options: Mapping[str, Option]
) -> bool:
    """A ruling is never thrown away on a guess. True if that has dealt with the text."""
    episode, hero = referee.state, referee.actor
    assert hero
    if episode.phase != "choose" or not episode.turn.idea or episode.query:
        return False
    if best.verb not in ("face", "prepare", "assist") and (best.key != "leaving" or hero is not episode.hero):
        return False
    if replies.is_hesitant(text):
        raise Refusal(_STILL_STANDS)
    if hero is not episode.hero and not replies.takes_over(text):
        if "assist" not in options:
            raise _no_die_to_add(hero)
        options["assist"].make(referee)
        episode.decision += 1
        return True
    if hero is episode.hero and (best.key == "leaving" or not deeds.is_surely_one(best, heard)):
        raise Refusal(f"Your roll still stands. {_what_is_awaited(episode, options)} Or tell me a new deed.")
    return False


def _act_on(
    referee: EpisodeReferee,
    ranked: list[tuple[float, Reading]],
    hearing: Hearing,
    text: str,
    options: Mapping[str, Option],
) -> None:
    assert referee.actor
    heard = hearing.heard
    chance, best = ranked[0]
    next_chance, runner_up = ranked[1]
    is_aimless = best.key in (*readings.IDLE, "prepare")
    if is_aimless and runner_up.verb == "face" and next_chance > WORTH_A_RULING:
        chance, best = 1, runner_up
    referee.understood_as = best.key
    idle_chance = sum(score for score, reading in ranked if reading.key in readings.IDLE)
    if best.key == "chatter" and gaps.is_about_the_scene(hearing, text):
        return referee.report(facts.Passage(how="aside", text=NO_BEARING))
    if best.key == "chatter":
        raise Refusal(
            "I didn't follow that, so nothing happened. Say what your hero does or asks, as in "
            "⟦/do look around⟧ or ⟦/do what do we know?⟧"
        )
    if best.key == "colour":
        aside = fill(referee.state, referee.dice.pick(general().colour), referee.actor)
        if idle_chance < SURELY_IDLE:
            aside = (
                "I take that as colour, which changes nothing. If you meant it to, say what you are after."
            )
        if referee.state.query or (referee.state.phase == "choose" and referee.state.turn.idea):
            aside = "That changes nothing, and my question still stands."
        return referee.report(facts.Passage(how="aside", text=aside))
    if _with_a_roll_waiting(referee, best, heard, text, options):
        return None
    is_roll = best.verb in ("face", "prepare")
    if _is_in_doubt(referee.state, best, chance, 0 if is_roll else idle_chance, heard):
        referee.might_mean = [
            reading.key
            for _, reading in ranked
            if reading.key in options and reading.verb not in _NEVER_GUESSED
        ]
        return exploring.put_query(referee, UNSURE, *referee.might_mean[:3], is_open=True)
    if is_roll and surroundings.must_choose(referee.state) and not referee.state.facing:
        return _explain(referee, best, options)
    if is_roll:  # A ruling is itself a question.
        return deeds.rule_on(referee, best, heard, text)
    is_no_look = max(heard.kinds[kind] for kind in ("examine", "ask", *deeds.SEARCHES)) < LIKE_A_LOOK
    if best.verb in ("look", "study") and is_no_look and wording.tells_of_a_deed(text, referee.actor.name):
        referee.read("That changes nothing, but it gets {hero} a closer look.")
    if best.key in options:
        return _do_or_confirm(referee, options[best.key], chance)
    return _explain(referee, best, options)


def _is_in_doubt(episode: Episode, reading: Reading, chance: float, idle_chance: float, heard: Heard) -> bool:
    if reading.key == "wait":
        return wording.is_negative(heard.words) or chance < SURE_OF_A_CHANGE
    if reading.key == "leaving":
        return heard.kinds["refuse"] < A_REFUSAL or chance < SURE_OF_A_CHANGE
    is_a_change = reading.verb == "go" or reading.key == "haggle"
    if reading.verb == "go" and _names_another_place(episode, reading.id, heard.words):
        return True
    if reading.verb == "go" and not wording.naming(reading.names, heard.words):
        if heard.nearest(reading.phrases) < SAME_PLACE:
            return True
    elif reading.verb == "look":
        is_a_change = bool(episode.story.things[reading.id].then) and reading.id not in episode.facts
    elif reading.verb == "ask":
        is_a_change = bool(episode.scenario.topics[reading.id][1].then) and reading.id not in episode.facts
    if is_a_change:
        return chance < SURE_OF_A_CHANGE or idle_chance > IDLE_FOR_A_CHANGE
    return chance < SURE_ENOUGH or idle_chance > IDLE_AT_MOST


def _names_another_place(episode: Episode, id: str, words: str) -> bool:
    """One that is out of reach has no reading of its own, so the nearest that has would be taken for it."""
    named = {
        each for each, place in episode.scenario.places.items() if wording.naming([place.name], words) == 1
    }
    is_bound_for_here = wording.says_plainly("go", [episode.scenario.places[episode.place].name], words)
    return id not in named and (is_bound_for_here or bool(named - {episode.place}))


def _do_or_confirm(referee: EpisodeReferee, option: Option, chance: float) -> None:
    """What can't be taken back is never done on a guess at what was meant."""
    episode, key = referee.state, option.move.key
    verb, _, id = key.partition(".")
    if verb == "choose":
        here = surroundings.choices(episode)
        choice = here[id]
        rivals = [f"choose.{other}" for other in here if other != id and choice.group == here[other].group]
        keys = [key, *rivals[:4]] if choice.group else [key]
        # Opposite choices use the same words, so a doubt between them is put as a fair question.
        is_open = len(keys) > 1 and chance < SURE_OF_A_CHOICE
        asked = [here[each.removeprefix("choose.")] for each in (keys if is_open else keys[:1])]
        question = "\n".join(f"{each.label}? {ref(fill(episode, each.means))}" for each in asked)
        exploring.put_query(referee, question, *keys, is_open=is_open)
    elif verb == "wait":
        exploring.put_query(referee, "If you wait, the villain's clock advances 1.", key)
    elif verb == "go" and (warning := surroundings.warning_for(episode, id)):
        exploring.put_query(referee, f"{option.move.label}? {warning}", key)
    else:
        option.make(referee)


def _explain(referee: EpisodeReferee, reading: Reading, options: Mapping[str, Option]) -> None:
    """It was understood, but there is no such move just now."""
    episode, exits = referee.state, [key for key in options if key.startswith("go.")]
    if reading.key == "nothing":
        referee.read(referee.dice.pick(general().nothing_there))
    elif reading.verb == "else":
        referee.read(referee.dice.pick(general().nobody_here))
    elif reading.key == "agree":
        opening = "Then you are in." if episode.stage == 0 else "That changes nothing just now."
        referee.read(f"{opening} {surroundings.aim(episode)}".strip())
    elif reading.key == "assist":
        referee.read(
            "{hero} stands ready. A friend can assist once in each scene, when someone is about to roll."
        )
    elif reading.key == "nowhere" and exits:
        exploring.put_query(referee, "Where to?", *exits[:5], is_open=True)
    elif episode.facing:
        referee.read(f"Not yet. {episode.obstacle.prompt}")
    else:
        referee.read("Not yet. You have a choice to make first.")


def answer_unheard(referee: EpisodeReferee, answers: Mapping[str, str]) -> None:
    """With no listener, the words become a ruling on the hero's best skills, and a menu has the rest.

    A form from before there was a listener also names a stat and a skill.
    """
    episode, hero = referee.state, referee.actor
    assert hero
    text = quoting(hero.player, listening.checked_deed(answers.get("action", "")))
    referee.report(facts.Acted(how="typed", hero=hero.name, words=text), hero)
    if not episode.facing:
        referee.read("Choose what comes nearest to that.")
        return flow.carry_on(referee)
    offered = rulings.skills_to_offer(hero)
    skill = find_exact(answers.get("skill", ""), offered)
    stat = find_exact(answers.get("stat", ""), hero.sheet.stat_names(episode.rules))
    rulings.step_up(referee, hero, episode.facing)
    return rulings.rule(referee, text, [skill] if skill else offered[:3], stat=stat)
