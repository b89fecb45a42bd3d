"""Reading a question to the GM: first what kind it is, and only then what would answer it."""

import re

from games.adventure.intents import Ask, AskGame, AskScene, Handle, Intent, Look, Say
from games.adventure.pack import lexicon
from games.adventure.pack.entities import Trait
from games.adventure.pack.lexicon import stems
from games.adventure.pack.verbs import verbs
from games.adventure.understanding import game_questions, topics
from games.adventure.understanding.grammar import DETERMINERS, noun_phrase
from games.adventure.understanding.likeness import Names, ranked
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.tidying import told_back
from games.adventure.world import entities, surroundings
from games.adventure.world.knowledge import Known, as_cue
from games.hearing import Ear
from games.references import quoting

# The least score for each source to be taken as the answer.
SAME_QUESTION, A_DETAIL, A_LOOSE_DETAIL, A_SENTENCE, A_TOPIC, A_SECRET = 0.8, 0.66, 0.6, 0.56, 0.58, 0.5

_SOUGHT: dict[Trait, str] = {
    "flammable": "burn|flammable|combustible", "weapon": "weapon", "edible": "eat|drink|food|edible",
    "wearable": "wear|disguise", "heavy": "heavy",
    "portable": "useful|handy|take|grab|loose|lying|carry|pick up|use|worth|loot|steal|throw",
}  # fmt: skip
_EXISTS = re.compile(
    r"(?i)(?:(?:is|are) there|(?:do|can) (?:i|we) (?:see|spot|find)|are there still)(?: still"
    r"| like| maybe)? (.+)"
    r"|(any .+)"
)
_HAVE = re.compile(r"(?i)(?:do|have) (?:i|we)(?: still)? (?:have|got) (.+)")
_YES_OR_NO = re.compile(r"(?i)(is|are|does|do|can|could|would|will|has|have|was|were|did)(?:n?'t)? (.+)")
_OF_THE_MIND = re.compile(
    r"(?i)\b(?:why|who|whose|did|was|were|know|knows|lying|lie|truth|guilty|innocent|behind|secret|hiding|hidden"
    r"|kill\w*|murder\w*|stole\w*|plan\w*|want\w*|real|really|happened|happens|safe|trap\w*|work|stop|dead|alive|fake)\b"
)
_MOOD = re.compile(r"(?i)\b(?:friendly|hostile|angry|mad|like (?:me|us)|trust|our side|upset|cross|mood)\b")
_WHAT_IT_IS = re.compile(
    r"(?i)^(?:what (?:is|are|does|do|else)|who (?:is|are)|describe|what kind|what sort"
    r"|how (?:does|do|is|are))\b"
)
_DONE = re.compile(r"(?i)\b(?:yet|now|free|done|saved|fixed|open|out|already|still|gone|over)\b")


def recalled(ear: Ear, text: str, known: list[Known], least: float, names: Names = ()) -> AskScene | None:
    """Unless it is nearly the same question, it must share a word with this one, other than a name."""
    for match in ranked(ear, [text], {at: each.cues for at, each in enumerate(known)}, names)[:1]:
        if match.score >= (least if match.shares_a_word else SAME_QUESTION):
            return AskScene(how="known", subject=known[match.key].key)
    return None


def detail_for(scene: Scene, text: str, least: float = A_DETAIL) -> AskScene | None:
    """A thing's details are about it as it was found, so they lapse once it is wrecked."""
    wrecked = {id for id, each in scene.entities.items() if {"burning", "broken"} & {*each.standing.states}}
    details = [each for each in scene.known if each.sort == "detail" and each.subject not in wrecked]
    found = recalled(scene.ear, text, details, least, scene.names)
    best = next((each for each in details if found and each.key == found.subject), None)
    if best is None or _bears_on(scene, text, " ".join([*best.cues, best.text])):
        return found
    return recalled(scene.ear, text, [best], SAME_QUESTION, scene.names)


def _bears_on(scene: Scene, question: str, answer: str) -> bool:
    """To have the same subject is no answer: it must have something else of the question's."""
    asked = (
        stems(question)
        - {"still"}
        - stems(" ".join(question[each.start : each.end] for each in scene.mentions(question)))
    )
    return not asked or bool(asked & stems(answer))


def _subject_of(scene: Scene, text: str) -> str:
    if found := scene.mentions(text):
        return found[0].id
    minded = scene.it or scene.hero.minding
    if re.search(r"(?i)\b(?:it|they|them|that)\b", text) and minded in scene.entities:
        return minded
    return scene.person_meant(text)


def _with_its_subject(scene: Scene, text: str) -> str:
    """“Is it locked?” can only be matched as “is the gate locked?”"""
    subject = _subject_of(scene, text)
    if not subject or scene.mentions(text):
        return text
    return re.sub(
        r"(?i)\b(?:it|he|she|him|they|them)\b", lambda _: scene.entities[subject].name, text, count=1
    )


def read(scene: Scene, asked: str) -> Intent:
    if game := game_questions.of_the_game(asked):
        return game
    text = _with_its_subject(scene, asked.rstrip("?"))
    is_open = re.compile("(?i)wh|how").match
    answers = [
        each
        for each in scene.known
        if each.sort == "truth" and bool(is_open(each.cues[0])) == bool(is_open(text))
    ]
    intent = (
        _of_what_has_changed(scene, text)
        or recalled(scene.ear, text, answers, SAME_QUESTION)
        or detail_for(scene, text)
        or _for_someone_here(scene, text, A_DETAIL)
        or _of_the_crew(scene, text)
        or _of_progress(scene, text)
        or _for_someone_here(scene, text, A_TOPIC)
        or _of_what_is_here(scene, text)
        or detail_for(scene, text, A_LOOSE_DETAIL)
        or _from_the_prose(scene, text)
        or _put_to_its_subject(scene, text)
        or _of_a_plan(text)
        or _for_a_look(scene, text)
        or _unwritten(scene, text)
    )
    if isinstance(intent, AskScene):
        player = scene.hero.player
        is_typed = intent.how in ("is there", "yes or no")
        aspect = quoting(player, intent.aspect) if is_typed else intent.aspect
        return intent.model_copy(update={"words": quoting(player, text), "aspect": aspect})
    return intent


def _of_what_has_changed(scene: Scene, text: str) -> AskScene | None:
    is_where = re.match(r"(?i)where (?:is|are|did)|who (?:has|took|is (?:carrying|holding|wearing))", text)
    for mention in scene.mentions(text, "thing"):
        thing = scene.entities[mention.id]
        standing, is_moved = thing.standing, mention.id in scene.episode.world.things
        is_had = _HAVE.match(text) or re.search(r"(?i)still (?:here|there|have)", text)
        if (is_where or is_had) and (is_moved or entities.is_carried(thing, scene.hero) or standing.holder):
            return AskScene(how="where", subject=thing.id)
        asked = [
            name
            for name, state in verbs().states.items()
            if re.search(rf"\b(?:{'|'.join(state.says)})\b", text)
        ]
        if so := [name for name in asked if name in standing.states]:
            return AskScene(how="state", subject=thing.id, aspect=so[0])
        if re.search(r"(?i)^(?:is|are) .*\b(?:burning|on fire|alight)\b", text):
            return AskScene(how="state", subject=thing.id, aspect="burning")
    for id, thing in scene.entities.items():
        if "burning" in thing.standing.states and re.search(r"(?i)\b(?:fire|flames|burning|smoke)\b", text):
            return AskScene(how="state", subject=id, aspect="burning")
    return None


def _of_the_crew(scene: Scene, text: str) -> Intent | None:
    friend = next((each.id for each in scene.mentions(text, "hero")), "")
    if friend and re.match("(?i)where", text):
        return AskGame(about="crew")
    game = game_questions.by_its_sound(scene.ear, text)
    is_of_the_scene = scene.mentions(text, "thing", "person") or scene.absent_people_in(text)
    if game is None or game.about in ("jobs", "factions") or (is_of_the_scene and game.about != "odds"):
        return None
    if (game.about == "gear" and _HAVE.match(text)) or " or " in text:
        return None
    return game.model_copy(update={"subject": friend})


def _of_progress(scene: Scene, text: str) -> AskScene | None:
    if not (_YES_OR_NO.match(text) and _DONE.search(text)) or _EXISTS.match(text):
        return None
    story, facts = scene.episode.story, scene.episode.facts
    cues = {id: [each.label, *each.tries] for id, each in story.choices.items() if scene.place in each.at}
    cues = {
        id: each for id, each in cues.items() if id in facts or scene.episode.holds(story.choices[id].when)
    }
    for id, each in story.obstacles.items():
        if (
            scene.place in each.at
            and not each.stage
            and (id in scene.obstacles or f"tried {id}" in facts or scene.mentions(each.name, "thing"))
        ):
            cues[id] = [each.name]
    best = scene.best([text], cues)
    return AskScene(how="progress", subject=best.key) if best and best.score >= A_DETAIL else None


def _for_someone_here(scene: Scene, text: str, least: float) -> Ask | Say | None:
    """Whoever knows speaks up, if the question is one of theirs."""
    cues = topics.topics_of(scene, list(scene.people), with_chat=False)
    if scene.mentions(text, "thing") and not scene.mentions(text, "person"):
        least = SAME_QUESTION  # It is of what can be seen, so it is for the GM.
    best = next(iter(ranked(scene.ear, [text], cues, scene.names)), None)
    is_theirs = best and best.score >= (least if best.shares_a_word else max(least, SAME_QUESTION))
    return topics.as_intent(scene, best.key, text) if best and is_theirs else None


def _put_to_its_subject(scene: Scene, text: str) -> Ask | Say | None:
    """“Does the conductor have a key?” is as well answered by the conductor."""
    named = scene.mentions(text, "person")
    if not named or re.search(r"(?i)\b(?:looks?|seems?|lying|lie|truth|trust)\b", text):
        return None
    asked = re.sub(r"(?i)\bthe $", "", text[: named[0].start]) + "you" + text[named[0].end :]
    asked = re.sub(r"(?i)\bdoes you\b", "do you", re.sub(r"(?i)\bis you\b", "are you", asked))
    best = next(iter(ranked(scene.ear, [asked], topics.topics_of(scene, [named[0].id]), scene.names)), None)
    is_theirs = best and best.shares_a_word and best.score >= A_DETAIL
    return topics.as_intent(scene, best.key, text) if best and is_theirs else None


def _of_what_is_here(scene: Scene, text: str) -> Intent | None:
    if had := _HAVE.match(text):
        id = scene.thing_meant(f"my {noun_phrase(had[1])}")
        return AskScene(how="where", subject=id) if id else AskGame(about="gear")
    found = _EXISTS.match(text)
    if found is None:
        return None
    sought = found[1] or found[2]
    if re.match(r"(?i)(?:any|some)(?:one|body)\b", sought):
        return AskGame(about="company")
    if re.search(
        r"(?i)\b(?:ways?|exits?|routes?) (?:out|in|on|round|around|past|through|up|down|to the)\b", sought
    ):
        return AskGame(about="exits")
    if re.match(r"(?i)(?:any|a|some) way to ", sought):
        return AskScene(how="might")
    if re.match(r"(?i)(?:any|some) ?thing\b", sought):
        if scene.it and not scene.mentions(sought) and re.search(r"(?i)thing about\b", sought):
            return look_if_free(scene, Look(at=scene.it))
        trait = next(
            (trait for trait, words in _SOUGHT.items() if re.search(rf"\b(?:{words})", sought)), None
        )
        inside = scene.mentions(sought, "thing")
        if trait and not inside:
            return AskScene(how="which", aspect=trait)
        return _search_of(scene, inside[0].id) if inside else look_if_free(scene, Look(is_search=True))
    name = noun_phrase(sought)
    for mention in scene.mentions(sought, "thing"):
        if re.search(r"(?i)\b(?:on|in|inside|under) (?:the |that |this )?$", sought[: mention.start]):
            return _search_of(scene, mention.id)
    if here := scene.mentions(name):
        return look_if_free(scene, Look(at=here[0].id))
    head = lexicon.singular(lexicon.head_of(name))
    mentioning = [each for each in scene.known if each.sort != "hearsay" and stems(head) & stems(each.text)]
    if head in scene.nouns_in_the_prose and mentioning:
        return AskScene(how="known", subject=mentioning[0].key)
    if head not in lexicon.lexicon().nouns or _is_in_the_plot(scene, name):
        return detail_for(scene, text, A_LOOSE_DETAIL) or _secret(scene, text)
    article = re.match(r"(?i)(?:an?|another) ", sought)
    return AskScene(how="is there", aspect=f"{article[0] if article else ''}{name}")


def _is_in_the_plot(scene: Scene, name: str) -> bool:
    """The oracle can't produce what the story has hidden."""
    story = scene.episode.story
    texts = [*story.clues.values(), *(aim.text for aim in story.aims)]
    texts += [each.name for each in story.obstacles.values()]
    return any(stems(lexicon.head_of(name)) & stems(text) for text in texts)


def _from_the_prose(scene: Scene, text: str) -> AskScene | None:
    subject = _subject_of(scene, text)
    if subject and _WHAT_IT_IS.match(text) and len(stems(text) - stems(scene.entities[subject].name)) <= 1:
        return None  # They want the whole of its description.
    prose = [each for each in scene.known if each.sort != "detail"]
    bearing = [each for each in prose if _bears_on(scene, text, each.text)]
    sights = [each for each in bearing if each.sort == "sight"]
    return recalled(scene.ear, text, bearing, A_SENTENCE, scene.names) or recalled(
        scene.ear, text, sights, A_SENTENCE - 0.06, scene.names
    )


def look_if_free(scene: Scene, look: Look) -> Intent:
    """A question may teach, but never sets anything else off."""
    things = [scene.entity(look.at)] if look.at else entities.things_at(scene.episode, scene.place)
    for thing in filter(None, things):
        is_new = thing.written is not None and thing.id not in scene.episode.facts
        if thing.written and is_new and not surroundings.is_mere_knowledge(thing.written.then):
            return AskScene(how="secret", subject=thing.id)
    return look


def _search_of(scene: Scene, id: str) -> Intent:
    thing = scene.entities[id].written
    own = thing.does.get("search") if thing else None
    if thing and own and not (own.skills or own.then or thing.then):
        return Handle(verb="search", thing=id)
    return look_if_free(scene, Look(at=id))


def _for_a_look(scene: Scene, text: str) -> Intent | None:
    subject = _subject_of(scene, text)
    entity = scene.entities.get(subject)
    is_where = re.match(r"(?i)where (?:is|are)|who has", text)
    if absent := scene.absent_people_in(text) if is_where else None:
        return AskScene(how="where", subject=absent[0].id)
    if entity is None:
        return None
    if is_where and entity.sort in ("thing", "person"):
        return AskScene(how="where", subject=subject)
    if entity.sort == "person" and _MOOD.search(text):
        return AskScene(how="state", subject=subject)
    if entity.sort == "thing" and re.search(r"(?i)^what (?:is|else is) (?:in|inside|under|behind)\b", text):
        return _search_of(scene, subject)
    is_of_its_looks = re.search(r"(?i)\b(?:looks?|seems?|say|says|shows?|written|doing|wearing)\b", text)
    is_unseen = entity.written and subject not in scene.episode.facts and not _OF_THE_MIND.search(text)
    if is_of_its_looks or _WHAT_IT_IS.match(text) or (is_unseen and not text.lower().startswith("how")):
        return look_if_free(scene, Look(at=subject))
    return None


def _of_a_plan(text: str) -> AskScene | None:
    """“Would grease help?” is for the dice to say."""
    is_supposing = re.match(
        r"(?i)(?:would|could|will|might|can) (?!(?:I|we) (?:see|hear|tell|smell|trust))", text
    )
    is_of_the_mind = re.search(r"(?i)\b(?:know|be (?:lying|the|hiding)|have (?:\w+ed|been|done))\b", text)
    return AskScene(how="might") if is_supposing and not is_of_the_mind else None


def _secret(scene: Scene, text: str) -> AskScene:
    cues = {
        person_id: [
            cue for topic in surroundings.topics(scene.episode, person).values() for cue in topic.asks
        ]
        for person_id, person in scene.people.items()
    }
    best = scene.best([text], cues)
    source = scene.person_meant(text) or (best.key if best and best.score >= A_SECRET - 0.1 else "")
    return AskScene(how="secret", subject=source)


def _unwritten(scene: Scene, text: str) -> AskScene:
    """The oracle and the player may settle what anyone could see, but nothing that the plot might turn on."""
    story, facts = scene.episode.story, scene.episode.facts
    unknown = {id: [as_cue(clue)] for id, clue in story.clues.items() if id not in facts}
    nearest = scene.best([text], unknown)
    is_of_someone = scene.person_meant(text) or scene.absent_people_in(text)
    is_of_the_villain = stems(story.villain.name) & stems(text)
    if (
        _OF_THE_MIND.search(text)
        or is_of_someone
        or is_of_the_villain
        or (nearest and nearest.score >= A_SECRET)
    ):
        return _secret(scene, text)
    form = _YES_OR_NO.match(text)
    things = scene.mentions(form[2], "thing") if form else []
    if (
        form
        and things
        and " or " not in text
        and not _is_in_the_plot(scene, scene.entities[things[0].id].name)
    ):
        subject, rest = form[2][: things[0].end], form[2][things[0].end :]
        if re.fullmatch(rf"(?i)(?:(?:{DETERMINERS}) )?(?:\S+ ?){{1,3}}", subject) and rest:
            return AskScene(how="yes or no", aspect=told_back(f"{subject} {form[1].lower()}{rest}", False))
    return _secret(scene, text) if form or text.lower().startswith("where") else AskScene(how="open")
