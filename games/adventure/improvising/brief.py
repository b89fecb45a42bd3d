"""What a model is told of an episode. It can't leak a secret, as it is sent only what the crew could have
for a glance or a word. Each part has a limit, so it stays small in any campaign.
"""

from collections.abc import Iterator

from games.adventure.improvising.cast import MOST_FACTS, Cast
from games.adventure.pack.entities import Person
from games.adventure.pack.fields import ANYWHERE
from games.adventure.pack.scenario import CLOSER, SWAY, ways_of
from games.adventure.play import difficulty, helping
from games.adventure.telling import describing
from games.adventure.telling.referee import fill
from games.adventure.understanding.approaches import aiming
from games.adventure.understanding.language import grammar, likeness
from games.adventure.world import entities, knowledge, surroundings
from games.adventure.world.entities import Entity
from games.adventure.world.knowledge import as_cue
from games.adventure.world.state import Hero
from games.adventure.world.truths import TRUTH
from games.hearing import Ear
from games.narration.consulting import Recollection
from games.narration.prompts import latest, line, quoted, section
from games.operation_future.rules.odds import percent
from games.references import worded

MOST_NOTES = 24


class Brief:
    def __init__(self, cast: Cast, typed: str, recalled: Recollection, ear: Ear | None) -> None:
        self._cast, self._episode, self._hero = cast, cast.episode, cast.hero
        self._typed, self._recalled, self._ear = typed, recalled, ear

    def _told(self, text: str, limit: int = 400) -> str:
        return quoted(fill(self._episode, text, self._hero), limit)

    def text(self) -> str:
        cast, episode, story = self._cast, self._episode, self._episode.story
        place = episode.scenario.places[cast.place]
        changes = worded(describing.changes_at(episode, cast.place))
        parts = [
            f"Story: {self._told(story.hook, 700)} {self._told(story.stakes)}",
            line("The crew's aim now", fill(episode, surroundings.aim(episode))),
            f"Place: {quoted(place.name)} "
            + self._told(surroundings.description(episode, True, cast.place), 1_100),
            line("Since changed", changes),
            latest("Done here since", list(map(as_cue, knowledge.outcomes_at(episode, cast.place))), 1_000),
            section("Heroes", map(self._hero_called, cast.tagged("hero").items()), 1_800),
            section(
                "Things",
                (self._thing(tag, cast.things[id]) for tag, id in cast.tagged("thing").items()),
                4_500,
            ),
            section("People", (self._person(tag, id) for tag, id in cast.tagged("person").items()), 7_000),
            section("Obstacles", (self._obstacle(*each) for each in cast.tagged("obstacle").items()), 3_500),
            section("Choices", (self._choice(*each) for each in cast.tagged("choice").items()), 1_500),
            section("Exits", (self._exit(*each) for each in cast.tagged("exit").items()), 1_500),
            section(
                "Clues found",
                (f"{tag} {self._told(story.clues[id])}" for tag, id in cast.tagged("clue").items()),
                2_500,
            ),
            section("Facts that play has settled", self._facts(), 2_500),
            section("The author's notes that may bear on the line", self._notes(), 4_800),
            section("Not yet", self._too_soon(), 300),
            section("Waiting", self._waiting(), 1_200),
            self._recalled.ending_with(self._hero.name, self._typed),
        ]
        return "\n".join(filter(None, parts))

    def _hero_called(self, tagged: tuple[str, str]) -> str:
        episode, hero = self._episode, entities.hero_called(self._episode, tagged[1])
        assert hero
        sheet, place = hero.sheet, episode.place_of(hero)
        numbers = [f"{name} {sheet.skills[name]}" for name in sheet.best_skills()[:8]]
        numbers += [f"{name} {value}" for name, value in sheet.stats.items()] if hero is self._hero else []
        hurt = f" {quoted(episode.rules.rank_name(sheet.damage))}" if sheet.damage else ""
        spent = ", has no die left to lend here" * (hero.assisted_in == episode.stage)
        away = f" away, at {quoted(episode.scenario.places[place].name)}" * (place != self._cast.place)
        return f"{tagged[0]} {quoted(hero.name)} {quoted(', '.join(numbers), 260)}{hurt}{away}{spent}"

    def _thing(self, tag: str, thing: Entity) -> str:
        episode, written = self._episode, thing.written
        notes = [*sorted(thing.traits), *thing.standing.states]
        if holder := episode.heroes.get(thing.standing.holder):
            notes.append(f"held by {quoted(holder.name)}")
        elif thing.standing.keeper:
            notes.append(f"held by {quoted(episode.story.people[thing.standing.keeper].name)}")
        if written:
            notes.append(
                "seen"
                if thing.id in episode.facts
                else "unseen, hides something"
                if written.then
                else "unseen"
            )
            notes += [f"written: {' '.join(verbs)}" for verbs in [[*written.does, *written.starts]] if verbs]
            notes += [f"refuses: {' '.join(written.refuses)}"] * bool(written.refuses)
        return f"{tag} {quoted(thing.name)} {', '.join(notes)}"

    def _person(self, tag: str, id: str) -> str:
        episode, person = self._episode, self._cast.people[id]
        mood, grudges = surroundings.attitude_of(episode, id), worded(describing.grudges_of(episode, id))
        is_widespread = len(person.at) > 1 or ANYWHERE in person.at
        voice = [person.greeting, person.unknown[0]]
        rows = [
            f"{tag} {quoted(person.name)} {mood}, {'met' if id in episode.facts else 'not yet met'}.",
            f"  {self._told(person.look, 260)}",
            f"  wants: {self._told(person.want, 220)} talks like: {self._told(' / '.join(voice), 320)}",
            "  appears in other places too: never say that they stay behind, or come along" * is_widespread,
            line("  remembers", grudges, 200),
            *self._topics_of(person),
        ]
        return "\n".join(filter(None, rows))

    def _topics_of(self, person: Person) -> Iterator[str]:
        episode = self._episode
        for id, topic in surroundings.topics(episode, person).items():
            start = f"  {self._cast.tag_of('topic', id)} {quoted(topic.label)}"
            if id in episode.facts:
                yield f"{start} told: {self._told(topic.answer, 380)}"
            elif f"refused {id}" in episode.facts and not episode.holds(topic.needs):
                yield f"{start} has refused, and will until something changes"
            else:
                yield f"{start} untold, answers: {quoted('; '.join(topic.asks[:5]), 190)}"

    def _obstacle(self, tag: str, id: str) -> str:
        episode, obstacle = self._episode, self._cast.obstacles[id]
        if id.startswith(CLOSER):
            thing = self._cast.tag_of("thing", id.removeprefix(CLOSER))
            skills = "/".join(obstacle.ways[0].skills)
            return f"{tag} {quoted(obstacle.name)} a closer study of {thing}, by {skills}"
        if id.startswith(SWAY):
            return f"{tag} {quoted(obstacle.name)} so that they open up"
        if id not in surroundings.obstacles(episode, self._cast.place):
            return f"{tag} {quoted(obstacle.name)} yet to come up: a plan may aim at it, but never mention it"
        shown = ways_of(obstacle) if id == episode.facing else obstacle.ways
        ways = [
            f"{at} {quoted(way.label)} {'/'.join(way.skills)}"
            for at, way in enumerate(shown)
            if episode.holds(way.when)
        ]
        is_pressing = obstacle.urgent or obstacle.stage or obstacle.is_fight
        start = (
            f"{tag} {quoted(obstacle.name)}{' pressing' * bool(is_pressing)} {self._told(obstacle.prompt)}"
        )
        return f"{start}\n  ways: {'; '.join(ways)}" if ways else start

    def _choice(self, tag: str, id: str) -> str:
        choice = self._cast.choices[id]
        return f"{tag} {quoted(choice.label)} {self._told(choice.means, 260)}"

    def _exit(self, tag: str, to: str) -> str:
        episode = self._episode
        way_out, name = (
            surroundings.exits(episode, self._cast.place).get(to),
            episode.scenario.places[to].name,
        )
        names = quoted(
            "; ".join(filter(None, [name, *((way_out.label, *way_out.words[:3]) if way_out else ())])), 120
        )
        is_shut = way_out and not episode.holds(way_out.needs)
        return f"{tag} {names}{' shut for now' * bool(is_shut)}{', been there' * (to in episode.facts)}"

    def _facts(self) -> Iterator[str]:
        """Those with a die to give, and then the newest."""
        truths = sorted(self._episode.world.truths, key=lambda each: (not each.has_die, -each.number))
        for truth in truths[:MOST_FACTS]:
            tag = self._cast.tag_of("fact", f"{TRUTH}{truth.number}")
            yield f"{tag} {quoted(truth.text, 200)}{' has a die to give' * truth.has_die}"

    def _notes(self) -> list[str]:
        """Looked up, as a scene may have hundreds."""
        episode, cues = self._episode, {}
        newest = {each.text for each in episode.world.truths[-MOST_FACTS:]}
        description = surroundings.description(episode, True, self._cast.place)
        for known in knowledge.within_reach(episode, self._hero):
            if known.text not in newest and known.text not in description + episode.story.hook:
                thing = self._cast.tag_of("thing", known.subject) or self._cast.tag_of(
                    "person", known.subject
                )
                asked = f" to {quoted(known.cues[0], 60)}" * (known.sort == "detail")
                cues[f"{thing or 'narrator'}{asked}: {self._told(known.text)}"] = known.cues
        for id, person in self._cast.people.items():
            for chat in (each for each in person.chat if episode.holds(each.when)):
                asked = f"{self._cast.tag_of('person', id)} to {quoted(chat.asks[0], 60)}"
                cues[f"{asked}: {self._told(chat.answer)}"] = [*chat.asks, as_cue(chat.answer)]
        wordings = [self._typed, *grammar.split_sentences(self._typed)[-4:]]
        found = likeness.ranked(self._ear, wordings, cues, likeness.names_in(episode.story))
        return [each.key for each in found[:MOST_NOTES]]

    def _too_soon(self) -> list[str]:
        """What the story has a later scene for. It is named only if the player has thought of it."""
        episode, cues = self._episode, aiming.cues_of_the_finale(self._episode)
        for id, choice in surroundings.unmade_choices(episode).items():
            if self._cast.place in choice.at:
                cues[id] = [choice.label, *choice.tries]
        later = {
            id: each for id, each in cues.items() if id not in {*self._cast.choices, *self._cast.obstacles}
        }
        found = likeness.ranked(self._ear, [self._typed], later)[:1]
        return [
            quoted(later[each.key][0])
            for each in found
            if each.score >= aiming.PROBABLY and each.shares_a_word
        ]

    def _waiting(self) -> Iterator[str]:
        episode = self._episode
        if episode.phase == "benefit":
            yield f"{quoted(episode.hero.name)} has {episode.turn.benefits} Benefits to choose"
        elif not episode.is_between_rolls:
            yield f"{quoted(episode.hero.name)} must answer the last roll, before anything else is rolled"
        elif episode.phase == "choose":
            facing = self._cast.tag_of("obstacle", episode.facing)
            yield f"{quoted(episode.hero.name)} is asked how they face {facing}. Others may help, or step in"
        yield from filter(None, map(self._what_waits_for, episode.crew_at(self._cast.place)))
        yield from (
            f"{tag} {quoted(self._cast.buttons[key], 60)}" for tag, key in self._cast.tagged("button").items()
        )

    def _what_waits_for(self, hero: Hero) -> str:
        if hero.query:
            return f"{quoted(hero.name)} must say yes or press, to: {quoted(hero.query.question, 200)}"
        if not (hero.ruling and (idea := hero.ruling.idea)):
            return ""
        odds = percent(difficulty.offer_for_idea(self._episode, hero.ruling).odds)
        aim = self._cast.tag_of("obstacle", idea.obstacle) or "no obstacle"
        full = ", and can take no more extra dice" * (not helping.has_room(self._episode, hero.ruling))
        roll = f"{quoted(idea.skill)} at {odds} for {quoted(idea.label)}"
        return f"{quoted(hero.name)} has yet to roll {roll}, aimed at {aim}{full}"
