"""The moves that need no roll. All can be typed, and the likeliest are buttons."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from games.adventure.answering import dispatch, going
from games.adventure.intents import Ask, Choose, Face, Go, Intent, Look, Plain, Say
from games.adventure.pack.scenario import SWAY
from games.adventure.play import flow
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.world import surroundings
from games.adventure.world.state import MAX_HEROES, Episode, Hero
from games.text import listed, shorten
from games.turns import Move, Option

# Discord has five rows of five. The last row of buttons also holds "Do something else" and Join.
DEEDS_ROW, TOPICS_ROW, LOOKS_ROW, LAST_ROW = range(4)
ROW_WIDTH, EXITS_SHOWN, MENU_LENGTH = 5, 3, 25
SHOWN_WHILE_TALKING = 2
MENU = "Go elsewhere, review or wait…"


def _free(move: Move, intent: Intent) -> Option:
    """Its words don't say who pressed it, and the board is shown again under its answer."""

    def deed(referee: EpisodeReferee) -> None:
        before = referee.state.decision
        dispatch.carry_out(referee, intent)
        if referee.state.decision == before:
            flow.carry_on(referee)

    return Option(move, deed, is_announced=True)


def _unannounced(move: Move, intent: Intent) -> Option:
    return _free(move, intent)._replace(is_announced=False)


def _at_most(count: int, options: Iterable[Option]) -> Iterator[Option]:
    """The rest come up as these are used."""
    for option in options:
        count -= not option.move.by_command
        yield option if count >= 0 else option.unlisted()


def options(episode: Episode, hero: Hero) -> Iterator[Option]:
    """A hero who is elsewhere has no buttons of their own until the board turns to them."""
    is_free = flow.may_turn_away(episode)
    if is_free:
        yield from _for_a_split_crew(episode)
    yield _free(Move("review", "What do we know?", menu=MENU), Plain(what="review"))
    yield _free(Move("around", "Look around", menu=MENU), Look())
    if not hero.elsewhere:
        yield from _in_the_place(episode, is_free)
    yield _unannounced(Move("leaving", "Walk away…", menu=MENU), Plain(what="leaving"))
    yield _free(Move("quit", "Walk away", by_command=True), Plain(what="quit"))


def _for_a_split_crew(episode: Episode) -> Iterator[Option]:
    for place in dict.fromkeys(hero.elsewhere for hero in episode.crew if hero.elsewhere):
        names = listed([hero.name for hero in episode.crew_at(place)])
        label, detail = shorten(f"Turn to {names}", 80), episode.scenario.places[place].name
        yield Option(
            Move(f"cut.{place}", label, detail=detail, menu=MENU), partial(going.turn_to, place=place)
        )
    if episode.is_split:
        yield _free(Move("gather", "Call the crew together", menu=MENU), Plain(what="gather"))


def _in_the_place(episode: Episode, is_free: bool) -> Iterator[Option]:
    yield from _at_most(ROW_WIDTH, _deeds(episode, is_free))
    topics = list(_at_most(ROW_WIDTH, _topics(episode)))
    yield from topics
    # So that a board fits on a phone, the rest make room while there are questions to ask.
    is_talking = not all(option.move.by_command for option in topics)
    yield from _at_most(SHOWN_WHILE_TALKING if is_talking else ROW_WIDTH, _looks(episode))
    yield _free(Move("haggle", "Haggle", by_command=True), Plain(what="haggle"))
    if is_free and not surroundings.must_choose(episode):
        yield from _at_most(MENU_LENGTH - 4 - MAX_HEROES, _exits(episode, is_talking))
        move = Move("wait", "Let time pass", detail="The villain's clock advances 1", menu=MENU)
        yield _free(move, Plain(what="wait"))


def _deeds(episode: Episode, is_free: bool) -> Iterator[Option]:
    if not episode.battle or is_free:
        for id, choice in surroundings.choices(episode).items():
            move = Move(f"choose.{id}", choice.label, "⚖️", row=DEEDS_ROW, suggested=choice.urgent)
            yield _unannounced(move, Choose(choice=id))
    if is_free and not surroundings.must_choose(episode):
        for id, obstacle in surroundings.obstacles(episode).items():
            is_hidden = id.startswith(SWAY) and id != SWAY + episode.talking_to
            icon, is_written = "⚔️" if obstacle.is_fight else "🎲", id in episode.story.obstacles
            move = Move(
                f"face.{id}", obstacle.name, icon, row=DEEDS_ROW, suggested=is_written, by_command=is_hidden
            )
            yield _unannounced(move, Face(obstacle=id))


def _topics(episode: Episode) -> Iterator[Option]:
    for person_id, person in surroundings.people(episode).items():
        for id, topic in surroundings.topics(episode, person).items():
            is_spent = id in episode.facts or (
                f"refused {id}" in episode.facts and not episode.holds(topic.needs)
            )
            is_hidden = is_spent or person_id != episode.talking_to
            yield _free(
                Move(f"ask.{id}", topic.label, "💬", row=TOPICS_ROW, by_command=is_hidden), Ask(topic=id)
            )
        unlisted: dict[str, tuple[str, Intent]] = {
            "want": ("Ask what {} wants", Say(to=person_id, act="want")),
            "menace": ("Turn on {}", Say(to=person_id, act="blow")),
            "study": ("Look at {}", Look(at=person_id)),
        }
        for verb, (label, intent) in unlisted.items():
            yield _free(Move(f"{verb}.{person_id}", label.format(person.name), by_command=True), intent)


def _looks(episode: Episode) -> Iterator[Option]:
    for id, person in surroundings.people(episode).items():
        has_news = any(
            topic_id not in episode.facts
            and (episode.holds(topic.needs) or f"refused {topic_id}" not in episode.facts)
            for topic_id, topic in surroundings.topics(episode, person).items()
        )
        can_be_swayed = SWAY + id in surroundings.obstacles(episode)
        is_hidden = id == episode.talking_to or (id in episode.facts and not has_news and not can_be_swayed)
        move = Move(f"talk.{id}", f"Talk to {person.name}", "🗣️", row=LOOKS_ROW, by_command=is_hidden)
        yield _free(move, Say(to=id))
    for id, thing in surroundings.things(episode).items():
        if not thing.scenery or f"look.{id}" in (episode.query.keys if episode.query else ()):
            is_hidden = id in episode.facts
            move = Move(f"look.{id}", f"Look at {thing.name}", "🔍", row=LOOKS_ROW, by_command=is_hidden)
            yield _free(move, Look(at=id))


def _exits(episode: Episode, is_talking: bool) -> Iterator[Option]:
    """The finale comes first, and then new places. Those that don't fit as buttons are in the menu."""
    near, routes = surroundings.exits(episode), surroundings.routes(episode)
    finales = {to for to in routes if surroundings.holds_finale(episode, to)}
    order = sorted(
        {**near, **routes}, key=lambda to: (to not in finales, to not in routes, to in episode.facts)
    )
    is_a_fork = sum(to not in episode.facts for to in routes) > 1
    buttons = int(not is_a_fork) if is_talking else EXITS_SHOWN  # To show one prong alone would urge it.
    for number, to in enumerate(order):
        if to not in routes:
            icon, detail = "🔒", "Shut for now"
        elif to in finales:
            icon, detail = "🏁", "The finale"
        else:
            icon, detail = "🚪", "Been there" if to in episode.facts else "New"
        label = going.label_for(episode, episode.place, to)
        move = Move(f"go.{to}", label, icon, detail, row=LAST_ROW, suggested=to in finales)
        is_known_shut = to not in routes and f"barred {to}" in episode.facts
        is_button = number < buttons and not is_known_shut
        yield _unannounced(move if is_button else replace(move, menu=MENU), Go(to=to))
