"""The card under a season's story: how things stand, and what is being asked."""

from cogs.common.markup import bold, escape, fitted, mention, small
from cogs.common.reply import Card, Choice, Colour, Section
from cogs.season.chart import SQUARES, chart
from games.adventure.world.state import MAX_HEROES
from games.operation_future.rules.odds import chance_of, percent
from games.season import casting, journey, odds, port
from games.season.world import sector
from games.season.world.referee import standing_of
from games.season.world.state import CLOCK_SIZE, Crewmate, Job, Season
from games.text import capitalised, counted, listed, shorten

_LENGTHS = {"plot": "a full episode", "side": "a short job", "own": "the GM's own", "finale": "the finale"}
_ENDINGS = {"won": "🏆 The sector is saved", "lost": "🌑 The sector falls", "abandoned": "Unfinished"}


def card_for(season: Season) -> Card:
    card = {
        "lobby": _lobby,
        "port": _port,
        "scene": _scene,
        "failed": _failed,
        "arrived": _arrived,
        "away": _away,
        "over": _over,
    }[season.phase](season)
    card.heading = _heading(season)
    return card


def overview(season: Season) -> Card:
    """What `/season status` adds to the board."""
    card = Card("How things stand", heading=_heading(season))
    card.sections = [_factions(season, with_aims=True), _crew(season), _people(season)]
    if season.journey:
        card.text, card.picture = _job(season, season.journey.job, "Bound for"), chart(season)
        card.sections.insert(1, _ship(season))
    return card


def _heading(season: Season) -> str:
    played = f" · {counted(season.episodes, 'episode')} played" if season.episodes else ""
    return f"Season {season.number} · {capitalised(season.sector)}{played}"


def _factions(season: Season, *, with_aims: bool = False) -> Section:
    lines = []
    for square, faction in zip(SQUARES, season.factions, strict=False):
        standing = f" · {standing_of(faction)}" if faction.standing else ""
        lines.append(f"{square} {escape(capitalised(faction.name))} {faction.clock}/{CLOCK_SIZE}{standing}")
        lines += [small(escape(f"{faction.aim}."))] * with_aims
    return Section("Factions: their clocks, and your standing", "\n".join(lines))


def _ship(season: Season) -> Section:
    ship = season.ship
    state = [counted(season.credits, "credit"), *[counted(season.edges, "edge")] * bool(season.edges)]
    state += [season.rules.rank_name(ship.damage)] * bool(ship.damage)
    lines = [escape(" · ".join(state))]
    if ship.abilities:
        broken = "" if odds.are_features_working(season) else " (out of action until she is repaired)"
        lines.append(f"Features: {fitted(list(map(escape, ship.abilities)), 300, ', ')}{broken}")
    if ship.gear:
        lines.append(f"Hold: {fitted([escape(str(item)) for item in reversed(ship.gear)], 200, ', ')}")
    if season.phase == "port" and port.is_shut_out(season):
        lines.append(small("This is an enemy's port, and its yards won't serve you."))
    return Section(f"🚀 {escape(ship.name)}", "\n".join(lines))


def _bond(mate: Crewmate) -> str:
    if mate.bond is None:
        return "choose a bond below."
    return "bond settled." if mate.bond.settled else escape(shorten(mate.bond.text, 130))


def _crew(season: Season) -> Section:
    lines = [f"{bold(mate.name)} · {_bond(mate)}" for mate in season.aboard]
    return Section("The crew", fitted(lines, 1_020) or "Nobody is aboard. Press Join.")


def _people(season: Season) -> Section:
    groups = {
        "Friends": season.people_who_are("friend"),
        "Grudges": season.people_who_are("foe"),
        "At large": season.people_who_are("villain"),
    }
    lines = [
        f"{title}: {fitted([escape(each.name) for each in reversed(people)], 150, ', ')}"
        for title, people in groups.items()
        if people
    ]
    return Section("Who remembers you", "\n".join(lines))


def _lobby(season: Season) -> Card:
    text = (
        "One ship, five to eight jobs, and a finale against whichever faction gets furthest."
        if season.number == 1
        else "The same ship and the same sector, which has not forgotten you."
    )
    runner = f"{mention(season.referee.player)} runs the jobs." if season.referee else ""
    footer = (
        f"Up to {MAX_HEROES} can join, now or between jobs. A ready-made hero's quirk is their bond. "
        "Whatever you don't choose is chosen for you."
    )
    return Card(
        "🌌 A season",
        f"{text} {runner}",
        Colour.HERO,
        "",
        [_crew(season), _ship(season)],
        footer,
        picture=chart(season),
    )


def _job(season: Season, job: Job, label: str) -> str:
    jumps, against = len(sector.route(season.at, job.cell)), season.factions[job.against].name
    terms = [f"{job.cell}, {counted(jumps, 'jump') if jumps else 'here'}", _LENGTHS[job.source]]
    terms += [counted(job.price, "credit")] * bool(job.price)
    terms += [] if job.backer is None else [f"for {season.factions[job.backer].name}"]
    is_rival_named = job.source != "finale" and (season.referee or season.person(job.rival))
    terms.append(f"against {job.rival} and {against}" if is_rival_named else f"against {against}")
    return "\n".join([bold(f"{label} {job.title}"), escape(job.text), small(escape(" · ".join(terms)))])


def _port(season: Season) -> Card:
    jobs = []
    for at, job in enumerate(season.jobs):
        voters = [mate.name for mate in season.aboard if mate.vote == at]
        passage = _job(season, job, f"{at + 1}.") + (f"\n🗳️ {escape(listed(voters))}" if voters else "")
        jobs.append(Choice(passage + "\n", f"job.{at}", "Vote" if len(season.aboard) > 1 else "Go"))
    advice = ["The jobs that you pass over go on without you. A full clock brings the finale."]
    advice += ["Press one to vote for it."] * (len(season.aboard) > 1)
    footer = " ".join(advice) if not season.episodes else ""
    title = f"At {escape(season.stars[season.at].name)}. Where next?"
    sections = [_factions(season), _ship(season)]
    if not all(mate.bond for mate in season.aboard) or not season.aboard:
        sections.append(_crew(season))
    return Card(title, "", Colour.HERO, "", sections, footer, picture=chart(season), choices=jobs)


def _purse(season: Season, hero: Crewmate) -> str:
    hurt = [
        f"{sheet.name}: {season.rules.rank_name(sheet.damage)}"
        for sheet in (hero.sheet, season.ship)
        if sheet.damage
    ]
    return " · ".join([f"⭐{hero.sheet.hero_points}", counted(season.credits, "credit"), *hurt])


def _scene(season: Season) -> Card:
    assert season.scene
    hero, choices = season.crew[season.scene.player], []
    for at, choice in journey.choices_of(season).items():
        label = escape(capitalised(casting.filled(season, choice.label)))
        if choice.skills:
            check = journey.check_for(season, choice)
            terms = " + ".join(f"{part.name} {part.value}" for part in check.parts)
            helped = f", with {listed(check.helpers)}" if check.helpers else ""
            passage = f"▸ **{label}**\n{small(escape(f'{terms} against TN {check.tn}{helped}'))}"
            choices.append(Choice(passage, f"pick.{at}", percent(float(chance_of(check))), "🎲"))
        else:
            choices.append(Choice(f"▸ **{label}**", f"pick.{at}", "Choose"))
    title = f"{escape(hero.name)}, what do you do?"
    return Card(title, colour=Colour.HERO, footer=_purse(season, hero), choices=choices)


def _failed(season: Season) -> Card:
    assert season.scene
    hero = season.crew[season.scene.player]
    text = "A Hero Point makes it a success, with a Consequence. You will have one fewer for the job ahead."
    return Card(f"{escape(hero.name)} falls short", text, Colour.BAD, footer=_purse(season, hero))


def _arrived(season: Season) -> Card:
    assert season.journey
    job, edges = season.journey.job, season.journey.edges
    if season.referee:
        text = f"{mention(season.referee.player)} runs this job, and then says how it went."
    elif job.source == "own":
        text = "Play this job at your table, and then say how it went."
    else:
        text = "Everything is saved, so this is a good place to stop for the night."
    lines = [text, *[f"You bring {counted(edges, 'edge')}: a die each, for any roll."] * bool(edges)]
    if (season.referee or job.source == "own") and job.patron:
        lines.append(escape(f"Its patron is {job.patron}, and its villain is {job.rival}."))
    if job.source == "finale" and season.factions[job.against].clock == CLOCK_SIZE:
        lines.append("Their clock is full, so they have a head start.")
    if job.source != "finale" and (holder := season.holder_of(job.cell)):
        if holder.is_friendly:
            lines.append(escape(f"Your friends in {holder.name} hold this place, which is worth an edge."))
        if holder.is_hostile:
            lines.append(escape(f"Your enemies in {holder.name} hold this place, and saw you coming."))
    return Card(f"🚀 {escape(job.title)}", "\n".join(lines), Colour.HERO)


def _away(season: Season) -> Card:
    return Card("The crew are on the job", "`/adventure status` shows it.", Colour.QUIET)


def _over(season: Season) -> Card:
    if season.outcome == "abandoned":
        return Card(_ENDINGS["abandoned"], "`/season start` begins another.", Colour.QUIET)
    text = "The chronicle is attached, and is in the journal. `/season start` goes on from here."
    colour = Colour.HERO if season.outcome == "won" else Colour.QUIET
    return Card(_ENDINGS[season.outcome], text, colour, sections=[_people(season)], picture=chart(season))
