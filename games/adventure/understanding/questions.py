"""Reading a question to the GM: first what kind it is, and only then what would answer it."""

import re

from games.adventure.intents import AskGame, AskScene, Handle, Intent, Look
from games.adventure.pack import lexicon
from games.adventure.pack.entities import Trait
from games.adventure.pack.lexicon import stems
from games.adventure.pack.verbs import verbs
from games.adventure.understanding import game_questions, sources, topics
from games.adventure.understanding.approaches import aiming
from games.adventure.understanding.language import fitness
from games.adventure.understanding.language.fitness import ANSWERS, IS_NEAR, Fit, Passage
from games.adventure.understanding.language.grammar import DETERMINERS, noun_phrase
from games.adventure.understanding.language.likeness import Names, ranked
from games.adventure.understanding.language.tidying import told_back
from games.adventure.understanding.scene import Scene
from games.adventure.understanding.sources import Seen, Source, Told
from games.adventure.world import entities, surroundings
from games.adventure.world.knowledge import Known, as_cue
from games.hearing import Ear
from games.references import quoting

# The least likeness for a question to be one that was asked before, to be of an obstacle, or of a secret.
SAME_QUESTION, AN_OBSTACLE, A_SECRET = 0.8, 0.66, 0.5
SURELY_OF_THE_GAME = 0.8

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


def recalled(
    ear: Ear, text: str, known: list[Known], least: float = ANSWERS, names: Names = ()
) -> AskScene | None:
    for chance, source in fitness.ranked(ear, text, sources.of_the_known(known), names)[:1]:
        if chance >= least and isinstance(source, Told):
            return AskScene(how="known", subject=source.key, is_near=chance < ANSWERS)
    return None


def detail_for(scene: Scene, text: str, least: float = ANSWERS) -> AskScene | None:
    details = [each for each in scene.known if each.sort == "detail"]
    return recalled(scene.ear, text, details, least, scene.names)


def _best_passage(scene: Scene, text: str) -> Fit[Source] | None:
    """Whoever is there speaks up, if the question is one of their topics, or is about them."""
    passages, named = sources.of_the_scene(scene.episode, scene.hero), scene.person_meant(text)
    theirs = topics.topics_of(scene, list(scene.people)).items()
    passages.update((key, each) for key, each in theirs if key.topic)
    fits = fitness.ranked(scene.ear, text, passages, scene.names)
    if named and not re.search(r"(?i)\b(?:looks?|seems?|lying|lie|truth|trust)\b", text):
        to_them: dict[Source, Passage] = {key: each for key, each in theirs if key.person == named}
        fits += fitness.ranked(scene.ear, _as_put_to(scene, text), to_them, scene.names)
    return max(fits, key=lambda fit: fit.chance, default=None)


def _as_put_to(scene: Scene, text: str) -> str:
    """“Does the conductor have a key?” is as well answered by the conductor."""
    for named in scene.mentions(text, "person")[:1]:
        text = re.sub(r"(?i)\bthe $", "", text[: named.start]) + "you" + text[named.end :]
    return re.sub(r"(?i)\bdoes you\b", "do you", re.sub(r"(?i)\bis you\b", "are you", text)).replace(
        "you's", "your"
    )


def _from_a_passage(scene: Scene, text: str, fit: Fit[Source] | None, least: float) -> Intent | None:
    if fit is None or fit.chance < least:
        return None
    source, is_near = fit.key, fit.chance < ANSWERS
    if isinstance(source, Told):
        return AskScene(how="known", subject=source.key, is_near=is_near)
    if isinstance(source, Seen):
        return look_if_free(scene, Look(at=source.entity, is_near=is_near))
    is_given = not is_near or topics.is_worth_a_guess(scene, Fit(fit.chance, source))
    return topics.as_intent(scene, source, text, is_near=is_near) if is_given else None


def _asked_before(scene: Scene, text: str) -> AskScene | None:
    is_open = re.compile("(?i)wh|how").match
    truths = [each for each in scene.known if each.sort == "truth"]
    cues = {each.key: each.cues for each in truths if bool(is_open(each.cues[0])) == bool(is_open(text))}
    best = next(iter(ranked(scene.ear, [text], cues)), None)
    return AskScene(how="known", subject=best.key) if best and best.score >= SAME_QUESTION else None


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
    best = _best_passage(scene, text)
    intent = (
        _of_what_has_changed(scene, text)
        or _asked_before(scene, text)
        or _of_the_crew(scene, text, SURELY_OF_THE_GAME)
        or _from_a_passage(scene, text, best, ANSWERS)
        or _of_the_crew(scene, text, game_questions.A_GAME_MATTER)
        or _of_progress(scene, text)
        or _for_a_look(scene, text)
        # The oracle mustn't contradict what may be written.
        or _from_a_passage(scene, text, best, (ANSWERS + IS_NEAR) / 2)
        or _of_what_is_here(scene, text)
        or _of_a_plan(scene, text)
        or _from_a_passage(scene, text, best, IS_NEAR)
        or _for_a_first_look(scene, text)
        or _of_what_is_ahead(scene, text)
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


def _of_the_crew(scene: Scene, text: str, least: float) -> Intent | None:
    friend = next((each.id for each in scene.mentions(text, "hero")), "")
    if friend and re.match("(?i)where", text):
        return AskGame(about="crew")
    game = game_questions.by_its_sound(scene.ear, scene.heard.of(text), least)
    is_of_the_scene = scene.mentions(text, "thing", "person") or scene.absent_people_in(text)
    if (
        game is None
        or game.about in ("jobs", "factions")
        or (is_of_the_scene and game.about not in ("odds", "rule", "points"))
    ):
        return None
    if (game.about == "gear" and _HAVE.match(text)) or " or " in text:
        return None
    return game.model_copy(update={"subject": game.subject or friend})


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
    return AskScene(how="progress", subject=best.key) if best and best.score >= AN_OBSTACLE else None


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
        return AskScene(how="known", subject=mentioning[0].key, is_near=len(stems(sought)) > 2)
    if head not in lexicon.lexicon().nouns or _is_in_the_plot(scene, name):
        return None
    article = re.match(r"(?i)(?:an?|another) ", sought)
    return AskScene(how="is there", aspect=f"{article[0] if article else ''}{name}")


def _is_in_the_plot(scene: Scene, name: str) -> bool:
    """The oracle can't produce what the story has hidden."""
    story = scene.episode.story
    texts = [*story.clues.values(), *(aim.text for aim in story.aims)]
    texts += [each.name for each in story.obstacles.values()]
    return any(stems(lexicon.head_of(name)) & stems(text) for text in texts)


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
    is_of_its_looks = re.search(r"(?i)\b(?:looks? like|seems?|says?|shows?|written|doing|wearing)\W*$", text)
    is_only_of_it = _WHAT_IT_IS.match(text) and not stems(text) - stems(
        " ".join([entity.name, *entity.words, "like"])
    )
    return look_if_free(scene, Look(at=subject)) if is_of_its_looks or is_only_of_it else None


def _for_a_first_look(scene: Scene, text: str) -> Intent | None:
    """What hasn't been looked at yet may have the answer."""
    named = [each.id for each in scene.mentions(text, "thing") if scene.entities[each.id].written]
    is_unseen = named and named[0] not in scene.episode.facts and not _OF_THE_MIND.search(text)
    return look_if_free(scene, Look(at=named[0], is_near=True)) if is_unseen else None


def _of_what_is_ahead(scene: Scene, text: str) -> AskScene | None:
    """A button may name trouble that the prose has yet to bring in."""
    written = [id for id in scene.obstacles if id in scene.episode.story.obstacles]
    named = [
        id
        for id in written
        if aiming.names_obstacle(scene, id, text) or len(stems(scene.obstacles[id].name) & stems(text)) > 1
    ]
    return AskScene(how="ahead", subject=named[0]) if named and not scene.person_meant(text) else None


def _of_a_plan(scene: Scene, text: str) -> AskScene | None:
    """“Would grease help?” is for the dice to say."""
    is_supposing = re.match(r"(?i)would|could|will|might|can|if|what if", text)
    is_of_the_past = re.search(r"(?i)\bhave (?:been|\w+(?:ed|en))\b", text)
    return (
        AskScene(how="might")
        if is_supposing and not is_of_the_past and scene.heard.of(text).chance("suppose", "try") >= 0.5
        else None
    )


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
    is_of_its_looks = re.match(r"(?i)what|how|which", text) and not scene.places_in(text)
    return AskScene(how="open") if is_of_its_looks and not form else _secret(scene, text)
