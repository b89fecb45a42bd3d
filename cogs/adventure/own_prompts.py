"""The message for what waits for one hero alone: their ruling, or the GM's question to them."""

from cogs.adventure import roll_cards
from cogs.common.controls import Action
from cogs.common.markup import escape
from cogs.common.reply import Card, Colour, Reply
from cogs.common.runner import rows_of
from games.adventure import own_moves
from games.adventure.world.state import Episode, Hero

ANSWER = Action("adventure.own")


def message(game_id: int, episode: Episode, hero: Hero) -> Reply | None:
    if hero.query:
        card = Card(text=f"❓ {escape(hero.query.question)}", colour=Colour.HERO, heading=hero.name)
    elif hero.ruling:
        card = roll_cards.ruling(episode, hero.ruling)
    else:
        return None
    prompt = game_id, own_moves.seat_of(episode, hero), hero.prompts
    return Reply(card=card, rows=rows_of(own_moves.shown_for(episode, hero), *prompt, action=ANSWER))
