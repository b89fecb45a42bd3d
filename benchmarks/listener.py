"""How well the listener hears: python -m benchmarks.listener [--tuning]

The lines are model-written and model-labelled, apart from the listener's examples. Tune only on the
tuning lines, whose misses --tuning lists. The held-out lines are for measuring, so theirs are never shown.
"""

import csv
import json
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter

import psutil

from games.adventure.game import ADVENTURE
from games.adventure.pack.packs import bundled_plot
from games.adventure.play import flow
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.understanding import answering, weighing
from games.dice.source import Dice
from games.errors import Refusal
from games.operation_future import listening

LINES = Path(__file__).with_name("listener_lines")
IDLE = "none"


def lines_of(name):
    with (LINES / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def rate(flags):
    return f"{mean(flags):.1%} ({sum(flags)} of {len(flags)})"


def by_group(groups):
    return ", ".join(f"{name} {mean(flags):.0%}" for name, flags in sorted(groups.items()))


def skills(listen, which):
    first, three, offered, spared, styles = [], [], [], [], defaultdict(list)
    for line in lines_of(f"skills-{which}"):
        heard = listen(*listening.utterance_of(line["text"], None))
        proposal, fair = listening.propose(heard, None), line["fair"].split("|")
        if fair == [IDLE]:
            spared.append(not proposal.needs_roll)
            is_right = spared[-1]
        else:
            first.append(proposal.skills[0] in fair)
            three.append(not {*proposal.skills}.isdisjoint(fair))
            offered.append(proposal.needs_roll)
            styles[line["style"]].append(first[-1])
            is_right = first[-1] and offered[-1]
        if which == "tuning" and not is_right:
            print(f"  {proposal.skills[0]} (roll: {proposal.needs_roll}), not {line['fair']}: {line['text']}")
    print(f"A fair skill first: {rate(first)}, target 85%. By style: {by_group(styles)}")
    print(f"In the first three: {rate(three)}, target 95%")
    print(f"A deed is offered its Roll button: {rate(offered)}. An idle line is spared one: {rate(spared)}")


def episode_at(scene):
    """A lone ready-made hero, in a moment that was saved from play."""
    episode = ADVENTURE.sample(1, Dice(seed=1), plot=bundled_plot(scene["story"]))
    episode.heroes[1].sheet.name = "Vex Okoro"
    episode.place, episode.facts, episode.talking_to = (
        scene["place"],
        set(scene["facts"]),
        scene["talking_to"],
    )
    episode.clock_size, episode.phase = episode.story.clock_size, "explore"
    if scene["facing"]:
        flow.face(EpisodeReferee(episode, Dice(seed=1)), scene["facing"])
    return episode


def is_meant(episode, understood_as, meant):
    """A way is right if the ruling is for its obstacle, with one of its skills."""
    key, _, way = meant.partition("#")
    if understood_as != key or not way:
        return understood_as == key
    idea = episode.turn.idea
    return bool(idea) and idea.skill in episode.obstacle.ways[int(way)].skills


def progress_of(episode):
    """All that the plot turns on. To have looked, greeted or asked is none, unless something came of it."""
    story = episode.story
    glances = {*story.people, *story.things, *episode.scenario.topics}
    facts = {fact for fact in episode.facts - glances if not fact.startswith(("refused", "barred"))}
    return episode.place, episode.clock, episode.edges, facts


def scenes(listen, which):
    saved = json.loads((LINES / "scenes.json").read_text(encoding="utf-8"))
    kinds, asked, advanced, known_for_idle = defaultdict(list), [], [], []
    for line in lines_of(f"scenes-{which}"):
        episode = episode_at(saved[line["scene"]])
        before = progress_of(episode)
        referee = EpisodeReferee(episode, Dice(seed=1), actor=episode.heroes[1])
        with suppress(Refusal):
            answering.answer(referee, line["text"], listen)
        if line["meant"] == IDLE:
            advanced.append(progress_of(episode) != before)
            is_right = referee.understood_as in ("colour", "chatter")
            known_for_idle.append(is_right)
        else:
            meant = line["meant"].split("|")
            is_right = any(is_meant(episode, referee.understood_as, each) for each in meant)
            kinds["way" if "#" in meant[0] else meant[0].partition(".")[0]].append(is_right)
            asked.append(episode.query is not None and episode.query.question == answering.UNSURE)
        if which == "tuning" and not is_right:
            print(f"  {line['scene']}: {referee.understood_as}, not {line['meant']}: {line['text']}")
    every = [flag for flags in kinds.values() for flag in flags]
    print(f"In a scene, what was meant came first: {rate(every)}, target 85%. By kind: {by_group(kinds)}")
    print(f"The GM was unsure, and asked: {rate(asked)}")
    print(f"Colour and nonsense advanced the plot: {rate(advanced)}, target none")
    print(f"They were known for what they were: {rate(known_for_idle)}")


def main(which):
    process, started = psutil.Process(), perf_counter()
    memory = process.memory_info().rss
    from bot.listener.classifier import load_classifier

    ear = load_classifier()
    grown = (process.memory_info().rss - memory) / 2**20
    print(f"Loaded in {perf_counter() - started:.1f} s, with {grown:.0f} MiB more memory, target 150")
    times = []

    def listen(text, phrases):
        began = perf_counter()
        heard = ear.hear(text, phrases)
        times.append((perf_counter() - began) * 1e3)
        return heard

    # The bot does this as it posts a scene, while the players are reading it.
    waits = []
    for scene in json.loads((LINES / "scenes.json").read_text(encoding="utf-8")).values():
        phrases, began = weighing.phrases_in(episode_at(scene)), perf_counter()
        ear.expect(phrases)
        waits.append(perf_counter() - began)
    print(f"Getting ready for a new scene took {median(waits):.2f} s (median), and {max(waits):.2f} at most")
    for measure in (skills, scenes):
        times.clear()
        measure(listen, which)
        slow = quantiles(times, n=20)[-1]
        print(f"A line took {median(times):.1f} ms (median), {slow:.1f} (95th percentile), target 50")


if __name__ == "__main__":
    main("tuning" if "--tuning" in sys.argv else "held-out")
