"""Playing a season, through the console's lines or on its rules alone."""

from db.games import games_of, load_state
from db.records import Records
from games.adventure.balance.simulation import next_move
from games.adventure.game import ADVENTURE
from games.dice.source import Dice
from games.season.game import SEASON, with_ready_made_crew
from games.season.moves import REPORTS
from games.season.world.referee import SeasonReferee


async def newest(play, game, campaign=1):
    async with play.world.services.store.transaction(writes=False) as transaction:
        records = Records(transaction, play.world.guild.id, campaign)
        return await load_state(records, (await games_of(records, game.name))[0], game)


async def season_of(play, campaign=1):
    return await newest(play, SEASON, campaign)


async def sensible_line(play):
    """What a careful player would press next, in the season or in its episode."""
    game, state = SEASON, await season_of(play)
    if state.phase == "away":
        game, state = ADVENTURE, await newest(play, ADVENTURE)
        player, key = next_move(state, "sensible", play.dice)
    else:
        player = SEASON.waiting_for(state)[0]
        key = SEASON.sensible_move(state, player)
    moves = {move.key: move for move in game.moves(state, player)}
    move = moves[key]
    if move.by_command:  # A question for someone who isn't being spoken to.
        move = moves.get(f"talk.{state.scenario.topics.get(key[4:], '?')[0]}", move)
    name = next(name for name, member in play.world.members.items() if member.id == player)
    return f"@{name} {'choose' if move.menu else 'click'} {move.label}"


async def play_until(play, *phases):
    """All that was said on the way, and the last press's own reply."""
    told = ""
    while True:
        seen = await play(await sensible_line(play))
        told += seen.text
        if (await season_of(play)).phase in phases:
            return told, seen


class Voyage:
    """A season's rules, with no Discord. Player 1 is its GM if it has one."""

    def __init__(self, players=1, seed=1, *, has_gm=True, is_begun=True):
        self.dice = Dice(seed=seed)
        self.season = (
            SEASON.sample(players, self.dice) if has_gm else with_ready_made_crew(players, self.dice)
        )
        if is_begun:
            self("begin")

    def __call__(self, key, *faces, player=1, **answers):
        self.dice.script.extend(faces)
        events = SEASON.apply(self.season, player, key, self.dice, answers)
        SEASON.check(self.season)
        return " ".join(event.text for event in events)

    @property
    def referee(self):
        return SeasonReferee(self.season, self.dice)

    def moves(self, player=1):
        return {move.key: move for move in SEASON.moves(self.season, player)}

    def arrive(self, job=0):
        self(f"job.{job}")
        self("skip")

    def do_job(self, report=0, job=0):
        """The reports are: won, won with the villain at large, mixed and lost."""
        self.arrive(job)
        return self("report", result=list(REPORTS)[report])

    def reach_finale(self, report=0):
        while self.season.jobs[0].source != "finale":
            self.do_job(report)
