"""A story's map, drawn in text for its author."""

from collections.abc import Iterator

from games.adventure.pack.logic import read_effect
from games.adventure.pack.story import Story


def _links(story: Story, id: str) -> dict[str, str]:
    """Where the crew can get to from a place, and what it takes."""
    links = {}
    for exit in story.places[id].exits:
        conditions = [*exit.when, *exit.needs]
        links[exit.to] = f"if {' and '.join(conditions)}" if conditions else ""
    deeds = [(name, [*each.on_success, *each.on_failure], each.at) for name, each in story.obstacles.items()]
    deeds += [(name, each.then, each.at) for name, each in story.choices.items()]
    for name, effects, at in deeds:
        for verb, to in map(read_effect, effects):
            if verb == "go" and id in at:
                links.setdefault(to, f"by {name}")
    return links


def _contents(story: Story, id: str) -> str:
    here = {
        "people": [key for key, person in story.people.items() if id in person.at],
        "obstacles": [key for key, obstacle in story.obstacles.items() if id in obstacle.at],
        "choices": [key for key, choice in story.choices.items() if id in choice.at],
    }
    return "; ".join(f"{name}: {', '.join(ids)}" for name, ids in here.items() if ids)


def draw(story: Story) -> list[str]:
    """A tree. Each place hangs from the nearest to the start that leads to it, and ↪ marks other ways in."""
    links = {id: _links(story, id) for id in story.places}
    parents: dict[str, str | None] = {}
    for root in (story.start, *story.places):  # Those that only the clock leads to are trees of their own.
        queue = [] if root in parents else [root]
        parents.setdefault(root, None)
        for id in queue:
            found = [to for to in links[id] if to not in parents]
            parents |= dict.fromkeys(found, id)
            queue += found

    def branch(id: str, lead: str, indent: str, note: str) -> Iterator[str]:
        yield f"{lead}{story.places[id].name} [{id}] {note}".rstrip()
        onward = [to for to in links[id] if to != parents[id]]
        if contents := _contents(story, id):
            yield f"{indent}{'│' if onward else ' '}  {contents}"
        for to in onward:
            fork, rail = ("└─ ", "   ") if to == onward[-1] else ("├─ ", "│  ")
            note = " ".join(filter(None, [links[id][to], "" if id in links[to] else "(one way)"]))
            if parents[to] == id:
                yield from branch(to, indent + fork, indent + rail, note)
            else:
                yield f"{indent}{fork}↪ {to} {note}".rstrip()

    return [line for id, parent in parents.items() if parent is None for line in branch(id, "", "", "")]
