"""How well the GM understands: python -m benchmarks.listener [--tuning] [--real FOLDER]

The lines beside this file are model-written and model-labelled, apart from the listener's examples. Tune
only on the tuning lines, whose misses --tuning lists. The held-out lines are for measuring.

FOLDER holds real-calls.tsv and real-talk.tsv, cut from CRD3, which isn't ours to ship. Each has a comment,
a heading, and then rows: the check that a GM called and what was said, or what was said and the answer.
Rows are taken in turn for tuning and for measuring.
"""

import argparse
import csv
import json
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter

import psutil

from games.adventure import intents
from games.adventure.game import ADVENTURE
from games.adventure.pack.packs import bundled_plot
from games.adventure.play import flow
from games.adventure.telling.referee import EpisodeReferee
from games.adventure.understanding import line as reading
from games.adventure.understanding.language.parts import Heard
from games.adventure.world import knowledge
from games.dice.source import Dice
from games.errors import Refusal
from games.hearing import PURPOSES
from games.operation_future import listening
from harness.training import examples

LINES = Path(__file__).with_name("listener_lines")
IDLE = "none"
# Our skill for each of D&D's. Insight has none of its own: reading people is noticing.
OUR_SKILLS = {
    "perception": "Investigation|Sensors", "investigation": "Investigation|Sensors",
    "insight": "Investigation",
    "persuasion": "Diplomacy", "deception": "Deception", "intimidation": "Command", "stealth": "Stealth",
    "sleight of hand": "Stealth", "athletics": "Athletics", "acrobatics": "Athletics",
    "nature": "Biology|Survival",
    "survival": "Survival", "history": "Archaeology", "medicine": "Medicine",
}  # fmt: skip
# Many calls answer something that was said earlier. These lines say for themselves what is tried.
DECLARES_A_DEED = re.compile(
    r"\b(?:(?:can|could) (?:I|we)|(?:I'm|we're) (?:just )?(?:going to|gonna)|(?:I|we) (?:want|try|attempt) to"
    r"|I'd like to|do (?:I|we) (?:see|hear|notice))\b",
    re.IGNORECASE,
)


def lines_of(name):
    with (LINES / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def rate(flags):
    return f"{mean(flags):.1%} ({sum(flags)} of {len(flags)})"


def by_group(groups):
    return ", ".join(f"{name} {mean(flags):.0%}" for name, flags in sorted(groups.items()))


def skills(listening_with, which):
    first, three, offered, spared, styles = [], [], [], [], defaultdict(list)
    for line in lines_of(f"skills-{which}"):
        proposal, fair = listening.propose(listening_with.ear(), line["text"], None), line["fair"].split("|")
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


def purposes(listening_with):
    """On lines of blind play that the listener wasn't taught."""
    right = []
    for line in examples.lines_of([LINES / "purposes-held-out.txt"]):
        heard = Heard(listening_with.ear(), " ".join(part.text for part in line))
        right += [heard.of(part.text).purpose == part.purpose for part in line]
    print(f"A part of a line was given its very purpose, out of {len(PURPOSES)}: {rate(right)}")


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


def keys_of(episode, intent):
    """The moves that an intent amounts to, which is how the lines are labelled."""
    match intent:
        case intents.Consider():
            return [key for deed in intent.deeds for key in keys_of(episode, deed)]
        case intents.Ask():
            return [f"ask.{intent.topic}"]
        case intents.Say():
            verbs = {"greet": ["talk"], "identity": ["talk"], "want": ["want"]}.get(
                intent.act, ["else", "talk"]
            )
            return [f"{verb}.{intent.to}" for verb in verbs]
        case intents.Look(at=id) | intents.Handle(thing=id) | intents.AskScene(subject=id):
            known = knowledge.within_reach(episode, episode.heroes[1])
            id = next((each.subject for each in known if each.key == id), id)
            return [f"look.{id}", f"study.{id}"] if id else ["around"]
        case intents.Borrow():
            return [f"talk.{intent.owner}", f"look.{intent.thing}"]
        case intents.Go():
            return [f"go.{intent.to}"]
        case intents.Choose():
            return [f"choose.{intent.choice}"]
        case intents.Face() | intents.Plan():
            return [f"face.{intent.obstacle}"]
        case intents.AskGame():
            return ["around" if intent.about == "surroundings" else "review"]
        case intents.Plain():
            return [intent.what]
    return getattr(intent, "keys", [])


def is_meant(episode, keys, meant):
    """A way is right if the ruling is for its obstacle, with one of its skills among the three offered."""
    key, _, way = meant.partition("#")
    ruling = episode.heroes[1].ruling
    if key not in keys or not way or not ruling:
        return key in keys
    offered = {ruling.idea.skill, *ruling.idea.others}
    return not offered.isdisjoint(episode.scenario.obstacle(key.removeprefix("face.")).ways[int(way)].skills)


def progress_of(episode):
    """All that the plot turns on. To have looked, greeted or asked is none, unless something came of it."""
    story = episode.story
    glances = {*story.people, *story.things, *episode.scenario.topics}
    facts = {fact for fact in episode.facts - glances if not fact.startswith(("refused", "barred"))}
    return episode.place, episode.clock, episode.edges, facts


def scenes(listening_with, which):
    saved = json.loads((LINES / "scenes.json").read_text(encoding="utf-8"))
    kinds, advanced = defaultdict(list), []
    for line in lines_of(f"scenes-{which}"):
        episode = episode_at(saved[line["scene"]])
        before, read = (
            progress_of(episode),
            reading.read(episode, episode.heroes[1], line["text"], listening_with.ear()),
        )
        keys = [key for intent in read for key in keys_of(episode, intent)]
        with suppress(Refusal):
            ADVENTURE.answer(episode, 1, line["text"], Dice(seed=1), read)
        if line["meant"] == IDLE:
            advanced.append(progress_of(episode) != before)
            is_right = not advanced[-1] and not episode.heroes[1].ruling
        else:
            meant = line["meant"].split("|")
            is_right = any(is_meant(episode, keys, each) for each in meant)
            kinds["way" if "#" in meant[0] else meant[0].partition(".")[0]].append(is_right)
        if which == "tuning" and not is_right:
            found = [
                each.model_dump(exclude_defaults=True, exclude={"words", "deed"}) | {"is": each.kind}
                for each in read
            ]
            print(f"  {line['text']}\n      meant {line['meant']}, read as {found}")
    every = [flag for flags in kinds.values() for flag in flags]
    print(f"In a scene, it was read as what was meant: {rate(every)}. By kind: {by_group(kinds)}")
    print(f"Colour and nonsense advanced the plot: {rate(advanced)}, target none")


def real_rows(path, which):
    rows = [row.split("\t") for row in path.read_text(encoding="utf-8").splitlines()[2:]]
    return rows[1::2] if which == "tuning" else rows[::2]


def real(listening_with, which, folder):
    calls = [
        (listening.propose(listening_with.ear(), said, None), OUR_SKILLS[check].split("|"), said)
        for check, said in real_rows(folder / "real-calls.tsv", which)
    ]
    declared = [call for call in calls if DECLARES_A_DEED.search(call[2]) and len(call[2]) <= 200]
    for name, some in (("All real calls", calls), ("Those that declare a deed", declared)):
        first = rate([proposal.skills[0] in fair for proposal, fair, _ in some])
        three = rate([not {*proposal.skills}.isdisjoint(fair) for proposal, fair, _ in some])
        offered = rate([proposal.needs_roll for proposal, _, _ in some])
        print(f"{name}: the GM's first for {first}, in three for {three}. Offered a roll: {offered}")
    talk = [row[0] for row in real_rows(folder / "real-talk.tsv", which)]
    given = rate([listening.propose(listening_with.ear(), said, None).needs_roll for said in talk])
    print(f"Real talk that was given a roll: {given}. The targets are 72%, 88% and under 25%")


def speed(listening_with):
    """Reading and answering, once the listener has got ready for the scene, as it does when one is posted."""
    saved = json.loads((LINES / "scenes.json").read_text(encoding="utf-8"))
    lines, waits = lines_of("scenes-tuning"), []
    for scene in saved.values():
        phrases, began = reading.phrases_in(episode_at(scene)), perf_counter()
        listening_with.expect(phrases)
        waits.append(perf_counter() - began)
    print(f"Getting ready for a new scene took {median(waits):.2f} s (median), and {max(waits):.2f} at most")
    longest = [
        (each["scene"], ". ".join(other["text"] for other in lines[at:][:20])[:400])
        for at, each in enumerate(lines)
    ]
    usual = [(each["scene"], each["text"]) for each in lines]
    for name, typed, target in (("A line", usual, 50), ("One of 400 characters", longest[:-20:4], 150)):
        times = []
        for scene, text in typed:
            episode = episode_at(saved[scene])
            listening_with.expect(reading.phrases_in(episode))
            began = perf_counter()
            with suppress(Refusal):
                ADVENTURE.hear(episode, 1, text, Dice(seed=1), listening_with.ear())
            times.append((perf_counter() - began) * 1e3)
        slow = quantiles(times, n=20)[-1]
        print(f"{name} took {median(times):.0f} ms (median), {slow:.0f} (95th percentile), target {target}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--tuning", action="store_const", const="tuning", default="held-out")
    parser.add_argument("--real", type=Path)
    options = parser.parse_args()
    process, started = psutil.Process(), perf_counter()
    memory = process.memory_info().rss
    from bot.listener.ear import load_listening

    listening_with = load_listening()
    grown = (process.memory_info().rss - memory) / 2**20
    print(f"Loaded in {perf_counter() - started:.1f} s, with {grown:.0f} MiB more memory, target 150")
    skills(listening_with, options.tuning)
    purposes(listening_with)
    if options.real:
        real(listening_with, options.tuning, options.real)
    scenes(listening_with, options.tuning)
    speed(listening_with)


if __name__ == "__main__":
    main()
