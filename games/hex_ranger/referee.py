"""What every rule works with while one move is made."""

from dataclasses import dataclass, field

from games.dice.source import Dice
from games.hex_ranger.state import Ranger, Voyage
from games.turns import Event


@dataclass
class Referee:
    voyage: Voyage
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, text: str, *rangers: Ranger) -> None:
        self.events.append(Event(kind=kind, text=text, players=[ranger.player for ranger in rangers]))
