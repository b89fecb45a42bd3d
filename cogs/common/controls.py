"""Buttons, menus and forms as plain data. Each names an action and its arguments, and holds no state.

A control's id is `action:scope:campaign:argument…`. Old messages keep theirs for ever, so an
action's name and arguments are a stored format: add new ones, and never change these.
"""

import inspect
import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, TypeVar

from games.errors import Refusal

# It takes a context and the control's arguments, and gives a reply.
Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)


class ButtonStyle(IntEnum):
    """Discord's numbers. The outbox stores them, which discord.py's own enum doesn't allow."""

    PRIMARY, SECONDARY, GO, DANGER = 1, 2, 3, 4


PRIMARY, SECONDARY, GO, DANGER = ButtonStyle
MAX_OPTIONS = 25


class Stale(Refusal):
    def __init__(self, why: str = "That control no longer leads anywhere. Run the command again.") -> None:
        super().__init__(why)


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


class Target(NamedTuple):
    action: str
    arguments: tuple[int | str, ...]

    @property
    def path(self) -> str:
        return ":".join(map(str, (self.action, *self.arguments)))

    def custom_id(self, scope: int, campaign: int) -> str:
        return ":".join(map(str, (self.action, f"{scope:x}", campaign, *self.arguments)))


class Button(NamedTuple):
    target: Target
    label: str
    style: ButtonStyle = SECONDARY
    emoji: str | None = None
    disabled: bool = False


class Menu(NamedTuple):
    target: Target
    placeholder: str
    options: Sequence[Option]


Row = Sequence[Button] | Menu


@dataclass(frozen=True)
class Field:
    """A form's text box or, if it has options, its menu."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    long: bool = False
    limit: int = 4_000
    options: Sequence[Option] = ()


class Form(NamedTuple):
    target: Target
    title: str
    fields: Sequence[Field]


class Action:
    """What a control can do. Declared apart from its handler, so cards needn't import actions."""

    registry: ClassVar[dict[str, "Action"]] = {}
    run: Handler

    def __init__(self, name: str, *, writes: bool = True, follows_channel: bool = False) -> None:
        """`follows_channel` is for a control that starts something new, as a command would.

        It is stale once its channel plays another campaign.
        """
        if name in self.registry:
            raise ValueError(f"Two actions are named {name}")
        self.name, self.writes, self.follows_channel = name, writes, follows_channel
        self.is_in_steps = False
        self.registry[name] = self

    def handler_in_steps(self, function: H) -> H:
        """Mark a handler that has slow work to do. It takes the `Request`, and opens its own transactions."""
        self.is_in_steps = True
        return self.handler(function)

    def handler(self, function: H) -> H:
        """Mark the function that runs on a press. It takes a `Context`, then the control's arguments."""
        self.run = function
        self._signature = inspect.signature(function)
        return function

    def button(
        self,
        label: str,
        *arguments: int | str,
        style: ButtonStyle = SECONDARY,
        emoji: str | None = None,
        disabled: bool = False,
    ) -> Button:
        return Button(Target(self.name, arguments), label, style, emoji, disabled)

    def menu(self, placeholder: str, options: Sequence[Option], *arguments: int | str) -> Menu:
        return Menu(Target(self.name, arguments), placeholder, options[:MAX_OPTIONS])

    def form(self, title: str, fields: Sequence[Field], *arguments: int | str) -> Form:
        return Form(Target(self.name, arguments), title, fields)

    def read_arguments(self, texts: Sequence[str]) -> list[int | str]:
        """A pressed control's arguments, as the types that the handler declares."""
        try:
            self._signature.bind(None, *texts)
        except TypeError:
            raise Stale from None
        parameters = list(self._signature.parameters.values())[1:]
        return [
            read_number(text) if parameter.annotation is int else text
            for parameter, text in zip(parameters, texts, strict=False)
        ]


class Press(NamedTuple):
    action: Action
    scope: int
    campaign: int
    arguments: list[int | str]


def read_number(text: str, base: int = 10) -> int:
    """A number from a control. Anyone can alter those, so a bad one is only stale."""
    try:
        number = int(text, base)
    except ValueError:
        raise Stale from None
    if abs(number) >= 2**63:
        raise Stale
    return number


def read_press(custom_id: str) -> Press:
    """The action, scope, campaign and arguments in a control's id."""
    name, *rest = custom_id.split(":")
    action = Action.registry.get(name)
    if action is None or len(rest) < 2:
        raise Stale
    return Press(action, read_number(rest[0], 16), read_number(rest[1]), action.read_arguments(rest[2:]))


def key_of(text: str) -> str:
    """A short stand-in for text that is too long for a control's id."""
    return f"{zlib.crc32(text.encode()):x}"


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def with_button_if_room(rows: Sequence[Row], button: Button) -> list[Row]:
    """After the other buttons, and before the menus."""
    buttons = [row for row in rows if not isinstance(row, Menu)]
    if buttons and len(buttons[-1]) < 5:
        buttons[-1] = [*buttons[-1], button]
    elif len(rows) < 5:
        buttons.append([button])
    return [*buttons, *(row for row in rows if isinstance(row, Menu))]


def pager(action: Action, page: int, count: int, *arguments: int | str) -> list[Row]:
    """Back and Next, for a handler whose last argument is the page."""
    if count < 2:
        return []
    back = action.button("Back", *arguments, page - 1, disabled=page == 0)
    forward = action.button("Next", *arguments, page + 1, disabled=page == count - 1)
    return [[back, forward]]
