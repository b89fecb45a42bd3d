"""An episode in progress, and what a campaign remembers between episodes."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal, Self

from pydantic import Field, field_serializer, model_validator

from games.adventure.pack import linear
from games.adventure.pack.linear import Stage
from games.adventure.pack.logic import LATE, hold
from games.adventure.pack.plot import Ally, Plot, Scene
from games.adventure.pack.scenario import Scenario, general_ways
from games.adventure.pack.story import Interlude, Obstacle, Story, Way
from games.adventure.world.changes import Retraction, World
from games.adventure.world.turns import Battle, Idea, Query, Turn
from games.data import Model
from games.operation_future.combat.fight import Fight
from games.operation_future.rules.house_rules import HouseRules
from games.operation_future.rules.skills import STARTER_SKILLS
from games.operation_future.sheets import damage
from games.operation_future.sheets.sheet import Sheet
from games.references import Prose, Words, naming, quoting

MAX_HEROES = 6
# Stands for the starship where a player's id would stand for their hero.
SHIP = 0

Phase = Literal["lobby", "explore", "choose", "failed", "benefit", "hit", "grow", "over"]
# The ending of a crew who refuse the job, or give it up.
WALKED_AWAY = "_walked_away"


class Hero(Model):
    player: int
    sheet: Sheet
    sheet_id: int | None = None
    present: bool = False
    turns: int = 0
    assisted_in: int = -1
    gear_used: bool = False
    improvised: list[str] = []
    deed: Prose = ""
    deed_worth: int = -1
    # It only quotes a button, being neither the pack's words nor the player's.
    is_deed_plain: bool = False
    # What they may take from the episode: the skills that they rolled, and what it has left them.
    rolled: list[str] = []
    keepsake: str = ""
    scar: str = ""
    has_grown: bool = False
    was_topped_up: bool = False
    kit_used: list[str] = []
    # Their place, while it isn't the one that the board shows.
    elsewhere: str = ""
    # What waits for them alone, and a count of such things, which makes an older one's buttons stale.
    ruling: Turn | None = None
    query: Query | None = None
    prompts: int = 0
    # What “her” and “it” would mean: a person, and an entity.
    talking_to: str = ""
    minding: str = ""
    # A question that the GM has handed back to them.
    open_question: Words = ""
    retraction: Retraction | None = None

    @model_validator(mode="after")
    def _refer_to_the_player(self) -> Self:
        """For when this copy of the sheet is all that there is."""
        self.sheet.name = naming(self.player, self.sheet.name)
        return self

    @property
    def name(self) -> str:
        return naming(self.player, self.sheet.name)

    def own_skill(self, skill: str) -> str:
        """A skill of the player's own invention is in their words."""
        return skill if skill in STARTER_SKILLS else quoting(self.player, skill)


class Comeback(Model):
    text: Prose
    planted_in: int
    # Whose it is. With nobody's, it falls on whoever rolls next.
    player: int = 0


class Thread(Model):
    """Something that an episode left for a later one. It carries its own text, so its pack may be removed."""

    plot: str
    name: str
    scene: Scene | Interlude


class Chronicle(Model):
    played: list[str] = []
    threads: list[Thread] = []
    allies: dict[str, Ally] = {}


class Episode(Model):
    """It holds its own copy of the plot, so that an update to the writing can't break a game in progress."""

    FIXED_PARTS: ClassVar = ("plot", "stages", "thread", "ally")

    plot: Plot | Story = Field(discriminator="version")
    # For a format 1 plot, the scenes that were picked.
    stages: list[Stage]
    rules: HouseRules
    ship: Sheet
    ship_id: int | None = None
    thread: Thread | None = None
    ally: Ally | None = None
    heroes: dict[int, Hero] = {}
    phase: Phase = "lobby"
    paused: bool = False
    # Counts prompts. Joining or assisting leaves it alone, so nobody's button goes stale.
    decision: int = 0
    # Counts the places that were new to the crew, which are an episode's scenes.
    stage: int = 0
    # Counts the obstacles that have been met in this one.
    step: int = 0
    turn: Turn = Turn()
    battle: Battle | None = None
    struck: int | None = None
    # Counted as each scene opens, so that stepping out for one roll gains nothing.
    crew_size: int = 1
    clock: int = 0
    clock_size: int = 8
    # How many steps of the villain's front have been told.
    omens_told: int = 0
    edges: int = 0
    weaknesses: int = 0
    comebacks: list[Comeback] = []
    rescues: int = 0
    outcome: Literal["", "won", "lost", "abandoned"] = ""
    villain_escaped: bool = False
    in_debt: bool = False
    # The place that the board shows. Every hero is there who isn't `elsewhere`.
    place: str = ""
    # Where an effect is taking the crew. They arrive once all else has been told and decided.
    bound_for: str = ""
    facts: set[str] = set()
    # The obstacle that is being faced, and the person who was last spoken to.
    facing: str = ""
    talking_to: str = ""
    query: Query | None = None
    ending: str = ""
    # Settles the computer's ties, so that its choices differ. It is 0 in an episode from before places.
    whim: int = 0
    # In a season the ship keeps its Damage, and TNs rise as the heroes grow.
    in_season: bool = False
    pressure: int = 0
    features_used: list[str] = []
    world: World = World()
    # What a model last found the table to be typing in, if not English.
    language: str = Field("", max_length=24)

    @field_serializer("facts")
    def _in_order(self, facts: set[str]) -> list[str]:
        return sorted(facts)

    @model_validator(mode="after")
    def _find_its_place(self) -> Self:
        """An episode that was saved before there were places knows only its stage and step."""
        if self.place or self.phase == "lobby" or not 0 <= self.stage < len(self.stages):
            return self
        self.place, self.facing = linear.place_id(self.stage), linear.obstacle_id(self.stage, self.step)
        self.facts = {linear.place_id(stage) for stage in range(self.stage + 1)}
        if self.facing not in self.story.obstacles:
            raise ValueError("the episode is at a step that its scene doesn't have")
        is_settled = self.phase in ("benefit", "hit", "over") and not self.battle
        ids = list(self.story.obstacles)
        self.facts |= {f"tried {id}" for id in ids[: ids.index(self.facing) + is_settled]}
        is_scene_over = self.step == len(self.stages[self.stage].scene.steps) - 1
        if is_settled and is_scene_over and self.stage + 1 < len(self.stages):
            self.bound_for = linear.place_id(self.stage + 1)
        self.clock_size = linear.CLOCK_SIZE
        for comeback in self.comebacks:
            named = [hero.player for hero in self.heroes.values() if hero.name in comeback.text]
            comeback.player = named[0] if named else 0
        return self

    @cached_property
    def scenario(self) -> Scenario:
        opening = self.thread.scene if self.thread else None
        if isinstance(self.plot, Plot):  # A format 1 scene is already the first of its stages.
            story = linear.story_of(self.plot, self.stages)
            return Scenario(story, None if isinstance(opening, Scene) else opening)
        return Scenario(self.plot, linear.interlude_of(opening) if isinstance(opening, Scene) else opening)

    @property
    def story(self) -> Story:
        return self.scenario.story

    def holds(self, conditions: Sequence[str]) -> bool:
        return not conditions or hold(conditions, self.facts)

    @property
    def is_late(self) -> bool:
        return LATE in self.facts

    @property
    def obstacle(self) -> Obstacle:
        return self.scenario.obstacle(self.facing)

    def facing_in(self, turn: Turn) -> str:
        return (turn.idea and turn.idea.obstacle) or self.facing

    def ways_in(self, turn: Turn) -> list[Way | Idea]:
        """The obstacle's own, a player's idea, and then general ones. A button names one by its place."""
        obstacle = self.scenario.obstacle(self.facing_in(turn))
        return [*obstacle.ways, *filter(None, [turn.idea]), *general_ways(obstacle)]

    @property
    def ways(self) -> list[Way | Idea]:
        return self.ways_in(self.turn)

    def place_of(self, hero: Hero) -> str:
        return hero.elsewhere or self.place

    def crew_at(self, place: str) -> list[Hero]:
        return [hero for hero in self.crew if self.place_of(hero) == place]

    @property
    def is_split(self) -> bool:
        return any(hero.elsewhere for hero in self.crew)

    @property
    def is_between_rolls(self) -> bool:
        """Whether no dice are waiting to be answered. Only then may others fall, or the story move on."""
        return self.phase in ("explore", "choose")

    @property
    def in_climax(self) -> bool:
        return bool(self.facing and self.obstacle.stage)

    @property
    def in_space(self) -> bool:
        return bool(self.facing) and self.obstacle.kind == "space battle"

    @property
    def crew(self) -> list[Hero]:
        return [hero for hero in self.heroes.values() if hero.present]

    @property
    def standing(self) -> list[Hero]:
        """Of those who are where the board is."""
        return [hero for hero in self.crew if not hero.elsewhere and not self.is_down(hero)]

    def is_down(self, hero: Hero) -> bool:
        return damage.is_down(hero.sheet, self.rules)

    @property
    def hero(self) -> Hero:
        return self.heroes[self.turn.player]

    @property
    def fight(self) -> Fight | None:
        if self.battle is None:
            return None
        sheets = {hero.player: hero.sheet for hero in self.crew}
        return Fight(self.battle, sheets, self.rules, self.ship if self.in_space else None)

    def ask(self, phase: Phase) -> None:
        """Put a new decision to the players, which makes the last one's buttons stale."""
        self.phase, self.query = phase, None
        self.decision += 1

    def sheet_of(self, who: int) -> Sheet:
        return self.ship if who == SHIP else self.heroes[who].sheet
