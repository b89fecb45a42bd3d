"""The card under an episode's story: how things stand, and what is being asked."""

from cogs.adventure import roll_cards
from cogs.common.markup import bold, escape, fitted, meter, small
from cogs.common.reply import Card, Choice, Colour, Section
from games.adventure import autopilot
from games.adventure.moves import BENEFITS, GROWTH
from games.adventure.play import endings, flow, growth
from games.adventure.telling.referee import fill
from games.adventure.world import surroundings
from games.adventure.world.state import SHIP, Episode, Hero
from games.text import counted, listed, shorten

TRUTHS_SHOWN = 3
_HOW_TO_PLAY = "Type anything with ⟦/do⟧, or press a button. Looking and asking take no time."


def card_for(episode: Episode, just_told: str) -> Card:
    if episode.phase == "lobby":
        return _lobby(episode)
    if episode.phase in ("grow", "over"):
        return _closing(episode)
    card = _decision(episode, just_told)
    card.heading = f"{episode.story.title} · {episode.scenario.places[episode.place].name}"
    card.sections = [_standing(episode)]
    return card


def _decision(episode: Episode, just_told: str) -> Card:
    if episode.paused:
        return Card("⏸️ Paused", "Everything is saved. Pick it up whenever you like.", Colour.QUIET)
    if flow.has_fallen(episode):
        title = f"{escape(episode.hero.name)} can't act" if episode.phase == "choose" else "Nobody can act"
        return Card(title, "Answer the hit or heal them, or else carry on.", Colour.BAD)
    if episode.query:
        return Card(text=f"❓ {escape(episode.query.question)}", colour=Colour.HERO)
    if episode.phase == "choose":
        return roll_cards.ways(episode, just_told)
    return {"explore": _exploring, "failed": roll_cards.failure, "benefit": _benefit, "hit": _hit}[
        episode.phase
    ](episode)


def _lobby(episode: Episode) -> Card:
    story = episode.story
    text = "\n\n".join(escape(fill(episode, part)) for part in (story.hook, story.stakes))
    crew = [f"{bold(hero.name)}: {escape(listed(hero.sheet.best_skills()[:3]))}" for hero in episode.crew]
    how = "Press Begin when all are here. Friends press Join, and get a hero if they have none."
    how += " Win before the villain's clock fills."
    return Card(
        f"🚀 {escape(story.title)}",
        text,
        Colour.HERO,
        story.place,
        [Section("The crew", "\n".join(crew))],
        how,
    )


def _closing(episode: Episode) -> Card:
    ending = endings.ending_of(episode)
    if ending:
        icon = {"good": "🏆", "mixed": "🌗", "bad": "🌑"}[ending.kind]
        title = f"{icon} {escape(ending.title)}"
    else:
        title = {"won": "🏆 Victory", "lost": "🌑 Defeat"}.get(episode.outcome, "Unfinished")
    card = Card(
        title, colour=Colour.HERO if episode.outcome == "won" else Colour.QUIET, heading=episode.story.title
    )
    deeds = [f"{bold(hero.name)} {escape(hero.deed)}." for hero in episode.heroes.values() if hero.deed]
    if episode.phase == "grow":
        card.text = (
            f"{fitted(deeds, 1_200)}\n\nEach of you takes one thing from this, for your sheet.".strip()
        )
        card.sections = [_growth_for(episode, hero) for hero in episode.crew]
        card.footer = "A keepsake or a scar adds a die to a roll that it bears on."
    else:
        next_time = "" if episode.in_season else small("`/adventure start` plays the next episode.")
        card.text = f"{fitted(deeds, 1_200)}\n{next_time}".strip()
    return card


def _growth_for(episode: Episode, hero: Hero) -> Section:
    if hero.has_grown:
        return Section(escape(hero.name), "✔️ Chosen")
    lines = []
    for how, what in growth.offers_to(episode, hero).items():
        name, icon = GROWTH[how]
        lines.append(f"{icon} {name}: {escape(what)}" + (" +1" if how == growth.ADVANCE else ""))
    return Section(escape(hero.name), "\n".join(lines))


def _standing(episode: Episode) -> Section:
    def state(hero: Hero) -> str:
        hurt = f" ({episode.rules.rank_name(hero.sheet.damage)})" if hero.sheet.damage else ""
        where = f" 📍{episode.scenario.places[hero.elsewhere].name}" if hero.elsewhere else ""
        return escape(f"{hero.name} ⭐{hero.sheet.hero_points}{hurt}{where}")

    tallies = (
        (len(surroundings.clues(episode)), "clue", "clues"),
        (episode.edges, "edge", "edges"),
        (episode.weaknesses, "weakness known", "weaknesses known"),
        (len(episode.comebacks), "Consequence to come", "Consequences to come"),
    )
    held = [counted(*tally) for tally in tallies if tally[0]]
    if episode.ship.damage:
        held.append(escape(f"{episode.ship.name}: {episode.rules.rank_name(episode.ship.damage)}"))
    clock = f"⏳ Villain's clock: {episode.clock} of {episode.clock_size}"
    crew = " · ".join([*map(state, episode.crew), *held]) or "Nobody is aboard."
    here = [
        truth for truth in episode.world.truths if truth.source == "roll" and truth.place == episode.place
    ]
    pinned = [
        f"📌 {escape(shorten(truth.text, 110))}" + " 🎲" * truth.has_die for truth in here[-TRUTHS_SHOWN:]
    ]
    return Section(clock, fitted([meter(episode.clock, episode.clock_size), crew, *pinned], 1_000))


def _exploring(episode: Episode) -> Card:
    text = f"🎯 {escape(fill(episode, aim))}" if (aim := surroundings.aim(episode)) else ""
    choices = [
        Choice(
            f"⚖️ {bold(each.label)}\n{small(escape(fill(episode, each.means)))}",
            f"choose.{id}",
            "Choose",
        )
        for id, each in list(surroundings.choices(episode).items())[:5]
    ]
    lines = []
    is_finale_open = any(surroundings.holds_finale(episode, place) for place in surroundings.routes(episode))
    is_short = episode.clock_size - episode.clock <= min(autopilot.TIME_TO_GO, episode.clock_size // 2)
    if is_finale_open and is_short:
        lines.append("🏁 **Time is short,** and the finale takes time too.")
    elif is_short:
        lines.append("⏳ **Time is short.** Keep to your aim.")
    if autopilot.explore(episode) == "wait":
        lines.append("There is nothing more to be done just now. **Let time pass** is in the menu.")
    title = "You must choose" if surroundings.must_choose(episode) else "What do you do?"
    footer = _HOW_TO_PLAY if episode.clock == 0 else ""
    return Card(title, text, footer=footer, choices=choices, closing="\n".join(lines))


def _benefit(episode: Episode) -> Card:
    choices = [
        Choice(f"**{BENEFITS[name][0]}:** {BENEFITS[name][1]}", f"benefit.{name}", "Take")
        for name in flow.benefits_on_offer(episode)
    ]
    title = f"{escape(episode.hero.name)} has {counted(episode.turn.benefits, 'Benefit')} to choose"
    return Card(title, colour=Colour.GREAT, choices=choices)


def _hit(episode: Episode) -> Card:
    assert episode.struck is not None
    text = "A Hero Point can **Dodge** the hit, or **Reduce** it by one rank."
    if len(episode.crew) > 1:
        text += (
            " Anyone aboard can spend it."
            if episode.struck == SHIP
            else " A friend can spend one to **Protect**."
        )
    return Card(f"{escape(episode.sheet_of(episode.struck).name)} is hit", text, Colour.BAD)
