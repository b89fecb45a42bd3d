"""Acting out one typed line as a member of the simulated server."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as OptionType
from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage, SetupError, UserHandle

from bot.local.command_line import Spec, read_command, split_named
from bot.local.world import FIRST_PLAYER, MAIN_CHANNEL, World
from cogs.common.messages.delivery import PLACEHOLDER
from games.errors import Refusal
from games.text import find_all, pick_name

USAGE = (
    "Type a /command, click LABEL, choose LABEL or submit field:value. Start with @name to be someone else."
)
DM = "dm"
EPHEMERAL, UPDATE_MESSAGE = 64, 7
SLASH_COMMAND, MESSAGE_COMMAND = 1, 3

_PREFIX = re.compile(r"([@#])(\S+)\s*")
_EMPHASIS = re.compile(r"\\(.)|^▸ |[*`]")
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

Actor = MemberActor | UserHandle


@dataclass
class Outcome:
    """What one line led to: the Discord payloads sent or edited, and the files that came with them."""

    # None for ordinary chat, which the bot never hears.
    result: InteractionResult | None
    messages: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)


def controls_in(components: Any) -> Iterator[dict[str, Any]]:
    for component in components or ():
        if "custom_id" in component:
            yield component
        yield from controls_in(component.get("components"))
        yield from controls_in([component["component"]] if "component" in component else ())
        if "custom_id" in component.get("accessory", ()):
            passage = component["components"][0]["content"].partition("\n")[0]
            yield component["accessory"] | {"beside": _EMPHASIS.sub(r"\1", passage)}


def names_of(item: dict[str, Any]) -> list[str]:
    """A button with a short label, such as “83%”, is also known by the passage that it stands beside."""
    return [item["label"], *([f"{item['beside']} · {item['label']}"] if "beside" in item else [])]


def payloads_in(requests: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """What was sent. A message that replaces a deferral has that deferral's privacy."""
    deferral: dict[str, Any] = {}
    for request in requests:
        body = {} if sets_up_a_webhook(request.method, request.path) else request.json or {}
        payload = (body.get("data") if request.path.endswith("/callback") else body) or {}
        if set(payload) == {"flags"}:
            deferral = payload
        elif payload and payload.get("content") != PLACEHOLDER and not says_nothing_new(request.method, body):
            flags = payload.get("flags", 0) | deferral.get("flags", 0)
            yield payload | {"flags": flags} if deferral and request.path.endswith("/@original") else payload


def sets_up_a_webhook(method: str, path: str) -> bool:
    return path.endswith("/webhooks") or (
        method == "PATCH" and bool(re.fullmatch("/webhooks/[^/]+/[^/]+", path))
    )


def says_nothing_new(method: str, body: dict[str, Any]) -> bool:
    """Whether it is an edit of a message's components alone, as resets a menu or adds a banner."""
    payload = body.get("data", body)
    is_an_edit = method == "PATCH" or body.get("type") == UPDATE_MESSAGE
    return is_an_edit and bool(payload.get("components")) and not payload.keys() & {"content", "embeds"}


class Typist:
    def __init__(self, world: World, may_read_files: bool = True, waits_for_sequels: bool = True) -> None:
        self.world, self.waits_for_sequels = world, waits_for_sequels
        self._may_read_files = may_read_files
        self._forms: dict[int, InteractionResult] = {}

    async def enter(self, line: str) -> Outcome:
        names = {"@": FIRST_PLAYER, "#": MAIN_CHANNEL}
        line = line.strip()
        while prefix := _PREFIX.match(line):
            names[prefix[1]], line = prefix[2], line[prefix.end() :]
        member = self.world.member(names["@"])
        actor: Actor = member.user if names["#"] == DM else member
        channel = member.user.dm_channel if names["#"] == DM else self.world.channel(names["#"])
        requests = self.world.env.http_requests
        sent_before = len(requests)
        await self.world.catch_up()
        try:
            result = await self._perform(line, actor, channel)
        except SetupError as error:
            raise Refusal(str(error)) from None
        if self.waits_for_sequels:
            await self.world.run_sequels()
        if result and result.modal:
            self._forms[actor.id] = result
        outcome = Outcome(result, list(payloads_in(requests[sent_before:])))
        for message in filter(None, (result.response, *result.followups) if result else ()):
            for file in message.attachments:
                outcome.files[file.filename] = self.world.env.backend.cdn.get(file.url) or b""
        return outcome

    async def _perform(self, line: str, actor: Actor, channel: ChannelHandle) -> InteractionResult | None:
        if line.startswith("/"):
            name, given = read_command(line, self._commands(SLASH_COMMAND))
            options = {option["name"]: self._value(option, text) for option, text in given}
            if isinstance(actor, MemberActor):
                return await actor.slash(channel, name, **options)
            result: InteractionResult = await actor.slash(name, **options)
            return result
        verb, _, rest = line.partition(" ")
        if verb.lower() == "submit":
            return await self._submit(actor, rest)
        if verb.lower() == "post" and rest.strip() and isinstance(actor, MemberActor):
            await actor.send(channel, rest.replace("\\n", "\n"))
            return None
        if verb.lower() == "app" and rest.strip() and isinstance(actor, MemberActor):
            return await self._use_app(actor, channel, rest)
        if verb.lower() in ("click", "choose") and rest.strip():
            return await self._use_control(actor, channel, rest, choosing=verb.lower() == "choose")
        raise Refusal(USAGE)

    def _commands(self, kind: int) -> list[Spec]:
        return [
            each for each in self.world.env.backend.commands[None].values() if each.get("type", 1) == kind
        ]

    async def _use_app(self, actor: MemberActor, channel: ChannelHandle, text: str) -> InteractionResult:
        """A command from a message's menu: `app Clip on:words`, or without those on the newest message."""
        typed, given = split_named(text, ["on"])
        name = pick_name(typed, [command["name"] for command in self._commands(MESSAGE_COMMAND)], "app")
        for stored in reversed(self.world.env.backend.messages[channel.id].values()):
            is_meant = (
                given["on"] in f"{stored.content}{stored.embeds}{stored.components}"
                if given
                else not stored.flags & EPHEMERAL
            )
            if is_meant and stored.visible_to(actor.id):
                result: InteractionResult = await actor.context_menu(
                    channel, name, ResponseMessage(self.world.env, stored)
                )
                return result
        raise Refusal("No message that you can see has those words.")

    def _value(self, option: Spec, text: str) -> object:
        kind, world = OptionType(option["type"]), self.world
        if choices := {choice["name"]: choice["value"] for choice in option.get("choices", ())}:
            return choices[pick_name(text, list(choices), option["name"])]
        if kind is OptionType.integer:
            if not re.fullmatch(r"[+-]?[0-9]{1,18}", text):
                raise Refusal(f"{option['name']}: takes a whole number, not “{text}”.")
            least, most = option.get("min_value"), option.get("max_value")
            if (least is not None and int(text) < least) or (most is not None and int(text) > most):
                span = f"{least} or more" if most is None else f"from {least} to {most}"
                raise Refusal(f"{option['name']}: takes a number {span}, not {text}.")
            return int(text)
        if kind is OptionType.boolean:
            return _TRUTHS[pick_name(text, list(_TRUTHS), "yes or no")]
        if kind is OptionType.user:
            return world.member(text.removeprefix("@"))
        if kind is OptionType.channel:
            return world.channel(text.removeprefix("#"))
        if kind is OptionType.role:
            return world.guild.roles[pick_name(text.removeprefix("@"), list(world.guild.roles), "role")]
        if kind is OptionType.attachment:
            if not self._may_read_files:
                raise Refusal("To attach a file, type just the command and pick it from the list.")
            path = Path(text.strip('"')).expanduser()
            try:
                return path.name, path.read_bytes()
            except (OSError, ValueError) as error:
                raise Refusal(f"Can't read {path}: {error}") from None
        return text

    async def _use_control(
        self, actor: Actor, channel: ChannelHandle, label: str, choosing: bool
    ) -> InteractionResult:
        """Use the newest control with this label that the actor can see."""
        env = self.world.env
        others = [f":{member.id}:" for member in self.world.members.values() if member.id != actor.id]
        newest_first = reversed(env.backend.messages[channel.id].values())
        # Boards side by side have the same labels, so another player's comes last.
        for stored in sorted(
            newest_first, key=lambda found: any(id in str(found.components) for id in others)
        ):
            offered = {
                name: (control["custom_id"], item.get("value"))
                for control in controls_in(stored.components if stored.visible_to(actor.id) else ())
                if not control.get("disabled") and ("options" in control) == choosing
                for item in control.get("options", [control])
                for name in names_of(item)
            }
            exact = [label.strip()] if label.strip() in offered else []
            if found := exact or find_all(label, list(offered)):
                custom_id, value = offered[exact[0] if exact else pick_name(label, found, "label")]
                message = ResponseMessage(env, stored)
                if choosing:
                    return await actor.select(message, [value], custom_id=custom_id)
                return await actor.click(message, custom_id=custom_id)
        raise Refusal(f"No {'menu option' if choosing else 'button'} that you can see says “{label}”.")

    async def _submit(self, actor: Actor, text: str) -> InteractionResult:
        form = self._forms.get(actor.id)
        if form is None or form.modal is None:
            raise Refusal("You have no form open.")
        boxes = {box["custom_id"]: box for box in controls_in(form.modal["components"])}
        bare, given = split_named(text, boxes)
        values: dict[str, Any] = {name: box["value"] for name, box in boxes.items() if box.get("value")}
        if bare:
            given.setdefault(next(iter(boxes)), bare)
        for name, typed in given.items():
            options = {option["label"]: option["value"] for option in boxes[name].get("options", ())}
            values[name] = (
                [options[pick_name(typed, list(options), name)]] if options else typed.replace("\\n", "\n")
            )
        result: InteractionResult = await actor.submit_modal(form, values)
        del self._forms[actor.id]
        return result
