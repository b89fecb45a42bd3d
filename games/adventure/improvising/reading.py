"""From a model's steps to intents. It may refer only to what it was shown, and the rules check the rest."""

import re
from collections.abc import Iterator, Sequence

from games.adventure import intents
from games.adventure.improvising import secrets, steps
from games.adventure.improvising.brief import Brief
from games.adventure.improvising.cast import Cast
from games.adventure.improvising.steps import MOST_STEPS, Steps
from games.adventure.intents import Consider, Improvised, Intent
from games.adventure.own_moves import DROP, EDGE, OWN, ROLL, seat_of
from games.adventure.pack.general import general
from games.adventure.pack.scenario import CLOSER, ways_of
from games.adventure.understanding.language import reply_words
from games.adventure.world import entities
from games.adventure.world.state import Episode, Hero
from games.hearing import Ear
from games.narration.consulting import (
    LONGEST_FACT,
    LONGEST_TELLING,
    Consultation,
    Manners,
    Recollection,
    Unfit,
    instructions,
)
from games.narration.prompts import quoted
from games.operation_future.improvising import skills_named
from games.operation_future.rules.judgement import DIFFICULTIES
from games.operation_future.rules.skills import STARTER_SKILLS
from games.references import Reference, of_parts, quoting
from games.text import MAX_NAME, clean, find_exact, is_name

LONGEST_DEED, MOST_ADDED = 100, 3


def _asks_for_the_dice(typed: str) -> bool:
    words = reply_words.bare(typed)
    is_in_doubt = (
        "?" in typed or reply_words.DOUBT.search(words) or re.search(f"{reply_words.WONT}roll", words)
    )
    return bool(re.search(r"\broll(?: it| for .*)?$", words)) and not is_in_doubt


def needs_no_model(heard: list[Intent] | None) -> bool:
    """To roll, spend or confirm is for the player's own words, which the listener reads."""
    keys = [key for each in heard or () if isinstance(each, intents.Answer) for key in each.keys]
    is_only_that = all(isinstance(each, intents.Answer) for each in heard or ())
    return is_only_that and any(key != DROP and not key.startswith(f"{OWN}skill") for key in keys)


def consultation(
    episode: Episode,
    hero: Hero,
    typed: str,
    recalled: Recollection,
    ear: Ear | None,
    heard: Sequence[Intent] = (),
) -> Consultation[Improvised]:
    """`heard` is the listener's reading. What can't be taken back needs that, or the player's own word."""
    cast = Cast(episode, hero, may_roll=_asks_for_the_dice(typed))
    brief = Brief(cast, typed, recalled, ear).text()
    reader = _Reader(cast, typed, brief.rpartition("\n")[0], recalled.manners, heard)
    text = instructions("games.adventure", SKILLS=", ".join(STARTER_SKILLS), RULES=", ".join(general().rules))
    return Consultation(text, brief, Steps, reader.read, lambda read: read._replace(was_retried=True))


class _Reader:
    def __init__(self, cast: Cast, typed: str, brief: str, manners: Manners, heard: Sequence[Intent]) -> None:
        self._heard = heard
        self._cast, self._episode, self._hero = cast, cast.episode, cast.hero
        self._typed, self._brief, self._manners = quoting(cast.hero.player, typed), brief, manners

    def read(self, form: Steps) -> Improvised:
        if not 0 < len(form.steps) <= MOST_STEPS:
            raise Unfit(f"there must be from 1 to {MOST_STEPS} steps")
        read = [intent for step in form.steps for intent in self._intents_of(step)]
        last = read[-1]
        if isinstance(last, intents.Plan) and reply_words.without_an_edge(self._typed)[1]:
            read.append(intents.Answer(keys=[EDGE]))
        # “Goggles on, roll”. The model need only find the die.
        if isinstance(last, intents.Answer) and isinstance(form.steps[-1], steps.Press):
            may_roll = ROLL in self._cast.buttons and DROP not in last.keys
            last.keys = [*(key for key in last.keys if key != ROLL), *[ROLL] * may_roll]
        language = form.language.strip().title()
        return Improvised(read, language if re.fullmatch("(?!English)[A-Za-z ]{3,24}", language) else "")

    def _words(self, text: str, size: int = LONGEST_TELLING) -> str:
        words = self._manners.fit_to_show(text, size)
        if secrets.is_given_away(self._episode, words, self._brief):
            raise Unfit("your words tell what the crew have yet to find out. Keep to the brief")
        return self._with_references(words)

    def _with_references(self, words: str) -> str:
        """They may repeat the player's own, so they are erased with those. A hero's name is its player's."""
        players = {str(each.name): each.player for each in self._episode.crew}
        names = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
        pieces = filter(None, re.split(rf"(?<!\w)({names})(?!\w)", words))
        return of_parts(
            *(
                Reference(players[each], "name", each)
                if each in players
                else Reference(self._hero.player, "words", each)
                for each in pieces
            )
        )

    def _needed_words(self, text: str, size: int = LONGEST_TELLING) -> str:
        return self._words(self._manners.needed(text, size), size)

    def _deed(self, text: str) -> str:
        return self._with_references(self._needed_words(text, LONGEST_DEED).rstrip("."))

    def _intents_of(self, step: steps.Step) -> Iterator[Intent]:
        id_of = self._cast.id_of
        match step:
            case steps.Tell():
                added = [self._added(each) for each in step.adds[:MOST_ADDED]]
                yield intents.Tell(
                    told=self._needed_words(step.words),
                    truth=self._words(step.settles, LONGEST_FACT),
                    adds=added,
                )
            case steps.Speak():
                yield from self._speech(step)
            case steps.Topic():
                yield intents.Ask(
                    topic=id_of(step.id, "topic"), words=self._typed, is_a_question="?" in self._typed
                )
            case steps.Look():
                yield (
                    intents.Look(at=id_of(step.id, "thing", "person"))
                    if step.id
                    else intents.Look(is_search=True)
                )
            case steps.Handle():
                other = id_of(step.other, "thing", "person", "hero") if step.other else ""
                yield intents.Handle(
                    verb=step.verb,
                    thing=id_of(step.thing, "thing"),
                    other=other,
                    deed=self._deed(step.deed),
                    told=self._words(step.words),
                )
            case steps.Borrow():
                thing = self._cast.things[id_of(step.thing, "thing")]
                yield intents.Borrow(owner=id_of(step.person, "person"), thing=thing.id, wanted=thing.name)
            case steps.Go():
                walk = intents.Go(to=id_of(step.place, "exit"), alone=step.alone, is_plain=False)
                yield Consider(deeds=[walk]) if step.is_only_asked else self._as_a_yes(walk) or walk
            case steps.Choose():
                choices = [
                    intents.Choose(choice=id_of(each, "choice")) for each in dict.fromkeys(step.ids or [""])
                ]
                yield self._if_beyond_doubt(choices) or Consider(deeds=[*choices])
            case steps.Face():
                yield intents.Face(obstacle=id_of(step.id, "obstacle"))
            case steps.Plan():
                yield self._plan(step)
                if (
                    step.by
                    and (by := id_of(step.by, "hero")) != entities.of_hero(self._episode, self._hero).id
                ):
                    yield intents.HandOver(to=by)
            case steps.Game():
                yield intents.AskGame(about=step.about, subject=self._subject_of(step))
            case steps.Press():
                yield intents.Answer(keys=[id_of(each, "button") for each in step.ids[:4] or [""]])
            case steps.Table(what="hand over"):
                yield intents.HandOver(to=id_of(step.hero, "hero"))
            case steps.Table(what="help") if step.hero:
                yield intents.Assist(friend=id_of(step.hero, "hero"))
            case steps.Table(what="haggle"):
                yield Consider(deeds=[intents.Plain(what="haggle")])
            case steps.Table():
                yield intents.Plain.model_validate({"what": step.what})

    def _if_beyond_doubt(self, choices: Sequence[intents.Choose]) -> Intent | None:
        """The board has shown what it means, and the listener took the words the same way."""
        id = choices[0].choice
        is_plain = len(choices) == 1 and choices[0] in self._heard and "?" not in self._typed
        return intents.Answer(keys=[f"choose.{id}"]) if is_plain and not self._cast.choices[id].rash else None

    def _as_a_yes(self, walk: intents.Go) -> Intent | None:
        """Whoever has been asked whether to go there, and says again that they go, has answered."""
        asked = self._hero.query.deeds if self._hero.query else []
        places = [each.to for each in asked if isinstance(each, intents.Go)]
        if places != [walk.to] or "?" in self._typed:
            return None
        return intents.Answer(keys=[f"yes{seat_of(self._episode, self._hero)}.0"])

    def _added(self, new: steps.NewThing) -> intents.Addition:
        name = clean(self._needed_words(new.name, MAX_NAME)).rstrip(".")
        if not is_name(name):
            raise Unfit(f"{quoted(new.name, 40)} is no short name")
        return intents.Addition(name=quoting(self._hero.player, name), sort=new.sort)

    def _speech(self, step: steps.Speak) -> Iterator[Intent]:
        said = intents.Say(
            to=self._cast.id_of(step.person, "person"),
            act=step.act,
            words=self._typed,
            told=self._needed_words(step.words),
        )
        # A blow makes an enemy at once.
        yield Consider(deeds=[said]) if step.act == "blow" else said
        if step.settles and step.act != "blow":
            yield intents.Tell(truth=self._words(step.settles, LONGEST_FACT))

    def _subject_of(self, step: steps.Game) -> str:
        if step.about == "rule":
            if rule := find_exact(step.subject, general().rules):
                return rule
            raise Unfit(f"a rule's subject is one of: {', '.join(general().rules)}")
        return self._cast.tagged("hero").get(step.subject) or find_exact(step.subject, STARTER_SKILLS) or ""

    def _plan(self, step: steps.Plan) -> intents.Plan:
        episode, hero, id_of = self._episode, self._hero, self._cast.id_of
        aim = id_of(step.aim, "obstacle") if step.aim else ""
        way = 0 if aim.startswith(CLOSER) else step.way if aim else None
        if way is not None and not 0 <= way < len(ways_of(episode.scenario.obstacle(aim))):
            raise Unfit(f"{step.aim} has no way {way}")
        deed, is_written = self._deed(step.deed), way is not None
        framing = intents.Framing(
            stat=find_exact(step.stat, hero.sheet.stat_names(episode.rules)) or "",
            tn=DIFFICULTIES[step.difficulty],
            stakes=self._words(step.stakes, LONGEST_FACT),
            works=self._words(step.works) if is_written else self._needed_words(step.works),
            fails=self._words(step.fails) if is_written else self._needed_words(step.fails),
            leaves=self._words(step.leaves, LONGEST_FACT),
        )
        return intents.Plan(
            words=self._with_references(deed[:1].upper() + deed[1:]),
            deed=deed,
            skills=[hero.own_skill(each) for each in skills_named(step.skills, hero.sheet)],
            obstacle=aim,
            way=way,
            uses=[id_of(each, "thing", "clue", "fact") for each in step.uses[:4]],
            framing=framing,
        )
