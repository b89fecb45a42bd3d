"""A Discord payload as text for a terminal."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from bot.local.typist import EPHEMERAL, controls_in
from cogs.common.messages.components import CONTAINER, ROW

_MARKUP = re.compile(r"\\(.)|<[@#]&?(\d+)>|<t:(\d+):\w>|<(/[\w ]+):\d+>|[*`]|^(?:-#|###) ", re.MULTILINE)


def render(payload: Mapping[str, Any], names: Mapping[int, str]) -> str:
    def readable(found: re.Match[str]) -> str:
        if found[2]:
            return names.get(int(found[2]), "someone")
        return (
            f"{datetime.fromtimestamp(int(found[3])):%d %b %H:%M}" if found[3] else found[1] or found[4] or ""
        )

    def unmarked(text: str) -> str:
        return _MARKUP.sub(readable, text)

    if "custom_id" in payload:
        return _form(payload)
    lines = ["(only you can see this)"] if payload.get("flags", 0) & EPHEMERAL else []
    lines += [f"{payload['username']} says:"] if "username" in payload else []
    lines += unmarked(payload.get("content") or "").splitlines()
    for embed in payload.get("embeds") or ():
        parts = [embed.get("author", {}).get("name", "")]
        parts += [unmarked(embed.get(key, "")) for key in ("title", "description")]
        parts += [
            f"{unmarked(field['name'])}:\n{unmarked(field['value'])}" for field in embed.get("fields", ())
        ]
        parts.append(embed.get("footer", {}).get("text", ""))
        lines += [f"│ {line}".rstrip() for part in parts for line in part.splitlines()]
    lines += [f"📎 {file.get('filename')}" for file in payload.get("attachments") or ()]
    return "\n".join([*lines, *_lines_of(payload.get("components") or (), unmarked)])


def _lines_of(components: Iterable[Mapping[str, Any]], unmarked: Callable[[str], str]) -> Iterator[str]:
    for component in components:
        inside = component.get("components", ())
        if component["type"] == ROW:
            yield " ".join(_control(control) for control in inside if not control.get("disabled"))
        elif component["type"] == CONTAINER:
            yield from (f"│ {line}".rstrip() for line in _lines_of(inside, unmarked))
        else:
            yield from unmarked(component.get("content", "")).replace("\u00a0", " ").splitlines()
            yield from _lines_of(inside, unmarked)
            yield from map(_control, controls_in([component]))


def _control(control: Mapping[str, Any]) -> str:
    if "options" not in control:
        return f"[{control['label']}]"
    return "choose: " + " | ".join(option["label"] for option in control["options"])


def _form(payload: Mapping[str, Any]) -> str:
    lines = [f"{payload['title']} (answer with: submit field:value …, and \\n for a new line)"]
    for item in payload["components"]:
        [box] = controls_in([item])
        detail = _control(box) if "options" in box else box.get("value", "").replace("\n", "\\n")
        label = item["label"] + (" (needed)" if box.get("required") else "")
        lines.append(f"  {box['custom_id']}: {label}  {detail}".rstrip())
    return "\n".join(lines)
