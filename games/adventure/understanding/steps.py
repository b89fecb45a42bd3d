"""Reading one clause as something simple: a walk, a look, or a thing handled."""

import re
from functools import cache

from games.adventure.intents import AskGame, Consider, Go, Handle, Intent, Look, Say
from games.adventure.pack.entities import VerbName
from games.adventure.pack.lexicon import head_of, lexicon, singular, stems, traits_of
from games.adventure.pack.verbs import verbs
from games.adventure.understanding.language import naming
from games.adventure.understanding.language.grammar import PREPOSITIONS, Clause, Sentence, noun_phrase
from games.adventure.understanding.language.likeness import ranked
from games.adventure.understanding.language.reply_words import essence
from games.adventure.understanding.scene import Scene
from games.adventure.world import entities, surroundings
from games.adventure.world.entities import GEAR, UNMADE
from games.adventure.world.knowledge import as_cue
from games.adventure.world.passages import sentences_of
from games.adventure.world.state import Episode
from games.references import quoting

SAME_EXIT, SAME_SIGHT = 0.58, 0.56
WALKING = frozenset(
    "go walk head run hurry stroll wander return move travel proceed step make dash rush march follow "
    "lead leave exit enter visit continue press push come join rejoin set get take climb fly land "
    "descend ascend cross duck nip pop slip sneak creep approach turn stride saunter catch find meet "
    "race sprint jog".split()
)
# These are walks only if a place follows.
ALSO_HANDLING = frozenset(
    "take get climb press push set make turn slip move enter find catch land fly".split()
)
_LOOKING = re.compile(
    r"(?:(?:take|have|get) an? (?:\w+ )?(?:look|peek|gander)|look|peer|peek|glance|stare|gaze|squint|examine"
    r"|make out|pore over"
    r"|(?:poke|root|rummage|hunt|nose|ferret) (?:a?round|about)|(?:flip|flick|leaf|thumb|go) through|inspect"
    r"|read|study|check|investigate|observe|watch|survey|view|see|eye|scrutini[sz]e|admire|explore|search)"
    r"\b(?: (?:closely|closer|carefully|out|over|at|into|on|up|down|through|under|behind|inside|in))* ?(.*)",
    re.I,
)
_SEARCHING = "search investigate explore check poke root rummage hunt nose ferret".split()
_THE_PLACE = re.compile(
    r"(?i)(?:a?round|about)\b.*|(?:the |this )?(?:whole )?(?:room|place|area|scene|surroundings|here)\b.*|"
)
_ONWARD = re.compile(
    r"(?i)(?:on|onwards?|forwards?|ahead|out|off|next|inside|in|through|along|up|down|going)?"
)
_ALONE = re.compile(r"(?i)\b(?:alone|by (?:my|him|her)self|on (?:my|his|her) own|solo|ahead|split)\b")
_TOGETHER = re.compile(r"(?i)\b(?:everyone|everybody|the others|the crew|the way|us|together|come on)\b")
# With any other verb, a thing that the story lacks is only colour, as the air is that a hero sniffs.
_NEED_A_THING = "take steal drop give show throw wear use open burn start".split()
_CARRYING_OFF = "take steal give show throw wear eat put".split()
_BODY = re.compile(r"(?i)\b(?:hands?|arms?|shoulders?|back|cheek|elbow|knee|head|hair)\b")


def is_alone(scene: Scene, sentence: Sentence) -> bool:
    if _ALONE.search(sentence.text):
        return True
    is_for_all = _TOGETHER.search(scene.typed) or re.search(r"(?i)(?:and|then) we\b", sentence.text)
    return sentence.subject in ("I", "name") and not is_for_all


def as_a_walk(scene: Scene, sentence: Sentence, clause: Clause) -> Go | None:
    episode, rest, alone = scene.episode, clause.rest, is_alone(scene, sentence)
    for to, way_out in surroundings.exits(episode, scene.place).items():
        label = stems(way_out.label or "")
        shared = label & stems(clause.core)
        is_its_label = (stems(clause.verb) & label or "open" in shared) and len(shared) >= max(
            2, 0.5 * len(label)
        )
        is_its_verb = not rest and (way_out.label or "").lower().startswith(f"{clause.verb} ")
        if (is_its_label or (is_its_verb and clause.verb not in WALKING)) and episode.holds(way_out.needs):
            return Go(to=to, alone=alone)
    is_bound = re.match(r"(?i)(?:back |off |over )?(?:into|to|towards?) ", rest) and scene.places_in(rest)
    if clause.verb not in WALKING and not (is_bound and clause.verb not in lexicon().verbs):
        return None
    if (
        (near := scene.mentions(rest, "person"))
        and len(rest[: near[0].start].split()) <= 2
        and not near[0].is_owner
    ):
        return None  # They are only crossing the room.
    for id, place in episode.scenario.places.items():
        if rest.lower() == f"to {place.name.lower()}":
            return Go(to=id, alone=alone)
    places = [each for each in scene.places_in(rest) if not re.search(r"from (?:the )?$", rest[: each.start])]
    things = [each for each in scene.mentions(rest) if places and each.start <= places[0].start < each.end]
    is_a_way = (
        places and places[0].id in scene.ways_on and not any(each.id in scene.people for each in things)
    )
    is_directed = re.search(r"(?i)\b(?:to|for|towards?|into|through|by|trail|road|path|way)\b", rest)
    if is_a_way and (not things or clause.verb not in ALSO_HANDLING - {"climb", "enter"} or is_directed):
        return Go(to=places[0].id, alone=alone)
    is_up_a_way = clause.verb == "climb" and re.search(r"(?i)\b(?:ladder|stairs|steps)\b", rest)
    if is_up_a_way and (exit := exit_like(scene, "climb")):
        return Go(to=exit, alone=alone)
    if to := _to_someone(scene, clause):
        return Go(to=to, alone=alone or bool(episode.crew_at(to)))
    if exit := exit_like(scene, clause.core):
        return Go(to=exit, alone=alone)
    if places and not things and clause.verb not in ALSO_HANDLING and places[0].id != scene.place:
        return Go(to=places[0].id, alone=alone)
    return _with_no_place_named(scene, clause, alone) if clause is sentence.clauses[-1] else None


def _to_someone(scene: Scene, clause: Clause) -> str:
    episode, rest = scene.episode, clause.rest
    friends = [entities.hero_called(episode, each.id) for each in scene.mentions(rest, "hero")]
    if not scene.mentions(rest) and (
        clause.verb in ("follow", "join", "rejoin", "catch") or "others" in rest
    ):
        friends = (
            [*episode.crew]
            if re.fullmatch(r"(?i)(?:up|with|to|back|the|them|him|her|others|crew|rest| )*", rest)
            else []
        )
    for place in (episode.place_of(friend) for friend in friends if friend):
        if place != scene.place:
            return place
    sought = {each.id for each in scene.absent_people_in(rest)}
    return next((to for to in scene.ways_on if not sought.isdisjoint(surroundings.people(episode, to))), "")


def cues_of_places(episode: Episode, origin: str) -> dict[str, list[str]]:
    near, cues = surroundings.exits(episode, origin), {}
    for to in {**near, **surroundings.routes(episode, origin)}:
        place, exit = episode.scenario.places[to], near.get(to)
        names = [place.name, *place.words, *(exit.words if exit else ())]
        cues[to] = [*(f"go to {name}" for name in names), as_cue(place.first)]
        cues[to] += [as_cue(text) for text in (exit.label, exit.text) if text] if exit else []
    return cues


def as_a_walk_by_its_sense(scene: Scene, sentence: Sentence, clause: Clause) -> Go:
    """To a place that isn't called by any of its names. If none is near enough, the GM asks where."""
    found = ranked(scene.ear, [clause.core], cues_of_places(scene.episode, scene.place))
    is_clear = (
        found and found[0].score >= SAME_EXIT and (len(found) == 1 or found[0].score > found[1].score + 0.04)
    )
    return Go(to=found[0].key if is_clear else _exit_told_of(scene, clause), alone=is_alone(scene, sentence))


def _exit_told_of(scene: Scene, clause: Clause) -> str:
    """“Down the ladder”, where the prose says that a ladder leads to the hold."""
    episode, words = scene.episode, stems(clause.core) - stems(" ".join(WALKING))
    exits = surroundings.exits(episode, scene.place)
    named = {to for to, way_out in exits.items() if words & stems(way_out.label or "")}
    for sentence in sentences_of(surroundings.description(episode, True, scene.place)):
        named |= {
            each.id for each in scene.places_in(sentence) if each.id in exits and words & stems(sentence)
        }
    return named.pop() if len(named) == 1 else ""


def as_a_proposal(scene: Scene) -> Consider | None:
    """“I vote gorge”, and “Up we go, friends”."""
    for part in scene.heard.parts[::-1]:
        named = [each.id for each in scene.places_in(part.text) if each.id in scene.ways_on]
        if named and part.chance("rally", "go", "decide") >= 0.4:
            return Consider(deeds=[Go(to=named[-1])])
    onward = [to for to in surroundings.exits(scene.episode, scene.place) if to not in scene.episode.facts]
    return Consider(deeds=[Go(to=onward[0])]) if len(onward) == 1 and scene.heard.has("rally") else None


def exit_quoted_in(scene: Scene, text: str) -> Go | None:
    """One whose label is a deed in itself, such as “Call the ship and fly up”."""
    words = set(essence(text))
    for to, way_out in surroundings.exits(scene.episode, scene.place).items():
        label = set(essence(way_out.label or "")) - {"and", "to"}
        is_a_deed = way_out.label and way_out.label.split()[0].lower() not in WALKING | {"back", "board"}
        if is_a_deed and len(label) > 2 and label <= words and not words & {"not", "don", "never"}:
            return Go(to=to)
    return None


def exit_like(scene: Scene, text: str) -> str:
    exits = surroundings.exits(scene.episode, scene.place)
    labelled = {to: [exit.label] for to, exit in exits.items() if exit.label}
    beginning = [to for to, (label,) in labelled.items() if text.lower() in label.lower().split()]
    if len(beginning) == 1 and text.lower() not in ("go", "take", "the", "to"):
        return beginning[0]
    best = scene.best([text], labelled)
    return best.key if best and best.score >= SAME_EXIT + 0.12 and best.shares_a_word else ""


def _with_no_place_named(scene: Scene, clause: Clause, alone: bool) -> Go | None:
    episode = scene.episode
    rest = re.sub(
        r"(?i)\b(?:then|now|already|again|the door|the room|here|there|it|a move)\b", "", clause.rest
    ).strip()
    is_back = rest.lower() in ("back", "back out") or (clause.verb == "return" and not rest)
    is_plain = clause.verb in ("go", "leave", "exit", "continue", "proceed", "head") or (
        clause.verb in ("move", "press", "push", "set", "get")
        and rest in ("on", "off", "out", "going", "ahead")
    )
    if not is_back and not (is_plain and _ONWARD.fullmatch(rest)):
        return None
    exits = surroundings.exits(episode, scene.place)
    wanted = [to for to in exits if (to in episode.facts) == is_back] or list(exits)
    return Go(to=wanted[0] if len(wanted) == 1 else "", alone=alone)


def as_a_look(scene: Scene, clause: Clause, *, is_sure: bool = False) -> Intent | None:
    """Unless `is_sure`, it must have a verb of looking."""
    found = _LOOKING.fullmatch(clause.core)
    if found is None and not is_sure:
        return None
    rest = found[1] if found else re.sub(f"^(?:(?:{PREPOSITIONS}) )+", "", clause.rest)
    if re.fullmatch(r"(?i)my (?:gear|kit|pockets?|pack|bag|inventory|stuff)", rest):
        return AskGame(about="gear")
    is_search = clause.verb in _SEARCHING or " for " in f" {rest}"
    named = scene.mentions(rest) or (scene.mentions(clause.text) if is_sure else [])
    named.sort(
        key=lambda each: entities.is_carried(scene.entities[each.id], scene.hero)
    )  # They look with that.
    if not named and (_THE_PLACE.fullmatch(rest) or rest.startswith("for ")):
        return Look(is_search=is_search)
    if named and named[0].id.startswith(GEAR) and not _LOOKING.fullmatch(clause.core):
        return Look(at=scene.it) if scene.it else None
    id = named[0].id if named else scene.thing_meant(rest) or scene.person_meant(rest[:12])
    id = id or (scene.it if re.match("(?i)what|whether|if|how", rest) else "")
    if not id and (places := scene.places_in(rest)) and places[0].id == scene.place:
        return Look(is_search=is_search)
    id = id or scene.entity_like(noun_phrase(rest) or rest, SAME_SIGHT, ("thing", "person")) or scene.it
    if not id and noun_phrase(rest) and (found or singular(head_of(noun_phrase(rest))) in lexicon().nouns):
        return Look(at=UNMADE + noun_phrase(rest))
    return Look(at=id) if id else None


@cache
def _patterns() -> list[tuple[re.Pattern[str], VerbName]]:
    """Those with most words first, so that “put on” is tried before “put”."""
    phrases = [(phrase, name) for name, verb in verbs().verbs.items() for phrase in verb.says]
    phrases.sort(key=lambda each: -len(each[0].replace("_", "").split()))
    # After a gap, the last word must end the deed, or “put the cup on the table” would be to wear it.
    after_a_gap = r"(?:$| (?:with|using|again|too|as|for|now)\b(.*))"
    return [
        (
            re.compile(phrase.replace("_", "(.+?)") + (after_a_gap if "_" in phrase else r"\b ?(.*)"), re.I),
            name,
        )
        for phrase, name in phrases
    ]


def as_handling(scene: Scene, sentence: Sentence, clause: Clause) -> Handle | Say | None:
    if clause.verb == "hold" and re.search(r"(?i) (?:up )?to ", clause.rest):
        return None  # A lamp that is held up to something is for looking by.
    found, verb = next(
        ((hit, name) for pattern, name in _patterns() if (hit := pattern.match(clause.core))), (None, "")
    )
    if found is None:
        return None
    rest = re.sub(
        r"(?i)^(?:out|up|down|back|open|a (?:sip|bite|swig) of) ",
        "",
        " with ".join(filter(None, found.groups())),
    )
    first, preposition, second = (*re.split(rf"(?i) ({PREPOSITIONS}) (?=\S)", rest, maxsplit=1), "", "")[:3]
    if verb in ("give", "show"):
        first, second = _gift_and_taker(scene, first, second)
    if verb == "put" and re.match(r"(?i)(?:an?|my) (?:hand|arm)$", first):
        touched = scene.person_meant(second)
        return Say(to=touched, act="touch") if touched else None
    person = scene.person_meant(first) if not scene.mentions(first, "thing") or _BODY.search(first) else ""
    if person and (_BODY.search(first) or verb == "touch") and verb in ("take", "touch", "push"):
        return Say(to=person, act="touch")
    thing = scene.thing_meant(first, is_taken=verb in _CARRYING_OFF) if first else ""
    is_a_noun = singular(head_of(noun_phrase(first))) in lexicon().nouns and not re.match(
        f"(?:{PREPOSITIONS}) ", first
    )
    if not thing and (person or scene.mentions(first, "hero") or not is_a_noun):
        return None
    if not thing and verb == "take" and is_commonplace(first):
        thing = UNMADE + noun_phrase(first)
    if not thing and (verb not in _NEED_A_THING or scene.places_in(first)):
        return None
    is_theirs = re.match(r"(?i)(?:his|her|their) ", first) and sentence.subject != "name"
    if is_theirs and thing in scene.entities and entities.is_carried(scene.entities[thing], scene.hero):
        thing = UNMADE + noun_phrase(first)
    other = next((each.id for each in scene.mentions(second)), "") or scene.person_meant(second)
    if verb == "put" and re.fullmatch(r"(?i)(?:his|her|their|\w+'s) (?:hands?|pocket|lap)", second):
        verb = "give"
    if verb in ("give", "show") and other in ("", thing):
        other = scene.likeliest_person()
    if verb in ("put", "throw") and preposition == "over" and other in scene.entities and thing:
        entity = scene.entity(thing)
        is_a_cloth = entity and (
            "wearable" in entity.traits or (verb == "put" and "flammable" in entity.traits)
        )
        if is_a_cloth and scene.entities[other].sort == "thing":
            verb, thing, other = "cover", other, thing
    player = scene.hero.player
    return Handle.model_validate(
        {
            "verb": _as_its_author_has_it(scene, verb, thing, clause.verb),
            "thing": thing,
            "other": other,
            "wanted": "" if thing else quoting(player, noun_phrase(first)),
            "deed": quoting(player, sentence.told_back([clause])),
        }
    )


def is_commonplace(text: str) -> bool:
    """Nobody pays a Hero Point for a bottle."""
    name = noun_phrase(text)
    is_rare = singular(head_of(name)) in lexicon().at_hand["unlikely"] or {"weapon", "device"} & traits_of(
        name
    )
    return bool(re.match("(?i)(?:an?|some) ", text)) and "portable" in traits_of(name) and not is_rare


def _gift_and_taker(scene: Scene, first: str, second: str) -> tuple[str, str]:
    """“Give Boon the map” is “give the map to Boon”."""
    if pronoun := re.match(r"(?i)(?:him|her|them) (?=(?:the|a|an|my|our|some|this|one) )|him ", first):
        return first[pronoun.end() :], pronoun[0]
    taker = next(iter(scene.mentions(first)), None)
    is_alive = taker and (
        scene.entities[taker.id].sort != "thing" or re.match(" (?:the|a|my|some) ", first[taker.end :])
    )
    if taker and is_alive and not taker.is_owner and first[taker.end :].strip():
        return first[taker.end :].strip(), first[: taker.end]
    return first, second


_MUCH_THE_SAME = {
    "use": ("start", "push", "open", "enter"), "start": ("use", "push", "burn"), "push": ("start", "use"),
    "open": ("search",), "cut": ("break",), "break": ("cut", "push"),
    "enter": ("climb",),
    "climb": ("enter",), "touch": ("knock",), "stop": ("douse",), "douse": ("stop",), "take": ("use",),
}  # fmt: skip


def _as_its_author_has_it(scene: Scene, verb: str, id: str, typed: str) -> str:
    """To use a bell is to ring it, and to light a store is to burn it."""
    thing = scene.entity(id) if id else None
    own = (
        {*thing.written.does, *thing.written.refuses, *thing.written.starts}
        if thing and thing.written
        else set()
    )
    if thing is None or verb in own:
        return verb
    if verb == "take" and "portable" in thing.traits:
        return verb
    if typed in ("lift", "raise") and "openable" in thing.traits:
        return "open"
    if typed == "light" and "device" not in thing.traits:
        return "burn"
    if verb == "open" and thing.written and "openable" not in thing.traits and "portable" in thing.traits:
        return "search"  # As one opens a letter or a book.
    if verb == "search" and thing.written and "open" in thing.written.does:
        return "open"
    near = next((each for each in _MUCH_THE_SAME.get(verb, ()) if each in own), None)
    return near or (
        "start" if verb == "use" and "device" in thing.traits and not thing.standing.holder else verb
    )


def as_a_bare_name(scene: Scene, text: str) -> Intent | None:
    """“shed”, “the map”, “boon”."""
    for place in scene.places_in(text):
        is_also_a_thing = any(each.strength > place.strength for each in scene.mentions(text))
        if naming.is_only_a_name(text, place) and place.id in scene.ways_on and not is_also_a_thing:
            return Go(to=place.id)
    for mention in scene.mentions(text):
        if naming.is_only_a_name(text, mention):
            return Say(to=mention.id) if mention.id in scene.people else Look(at=mention.id)
    to = exit_like(scene, text) if len(text.split()) == 1 else ""
    return Go(to=to) if to else None
