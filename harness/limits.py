"""Discord's limits and, when DISCORD_OPENAPI names it, Discord's own schema."""

import copy
import json
import os
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from bot.local.typist import MESSAGE_COMMAND, controls_in, sets_up_a_webhook
from cogs.common.messages.components import ROW, TEXT, walk

LAYOUT = 1 << 15
CALLBACKS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}
_already_valid = set()


@cache
def _components():
    with open(os.environ["DISCORD_OPENAPI"], encoding="utf-8") as file:
        return json.load(file)["components"]


@cache
def _validator(name):
    return Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": _components()})


def _check_schema(name, body):
    if not os.environ.get("DISCORD_OPENAPI") or (key := hash((name, json.dumps(body)))) in _already_valid:
        return
    body = copy.deepcopy(body)
    for holder in (body, body.get("data") or {}):
        for attachment in holder.get("attachments") or ():
            attachment["id"] = str(attachment["id"])
    if body.get("default_member_permissions"):
        body["default_member_permissions"] = int(body["default_member_permissions"])
    _validator(name).validate(json.loads(json.dumps(body)))
    _already_valid.add(key)


def check_request(method, path, body):
    assert "\\ufff9" not in json.dumps(body), "A reference's mark was shown"
    if not body:
        return
    if path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            assert _command_size(command) <= 8000
            _check_schema("ApplicationCommandUpdateRequest", command)
    elif path.endswith("/emojis"):
        assert re.fullmatch(r"\w{2,32}", body["name"], re.ASCII) and len(body["image"]) < 256 * 1024
    elif sets_up_a_webhook(method, path):
        assert len(body.get("name", "")) <= 80
    elif path.endswith("/callback"):
        _check_schema(CALLBACKS[body["type"]], body)
        data = body.get("data") or {}
        {8: _check_choices, 9: _check_modal}.get(body["type"], check_message)(data)
    else:
        webhook = (
            "IncomingWebhookRequestPartial" if method == "POST" else "IncomingWebhookUpdateRequestPartial"
        )
        channel = "MessageCreateRequest" if method == "POST" else "MessageEditRequestPartial"
        _check_schema(webhook if "/webhooks/" in path else channel, body)
        check_message(body)


def _command_size(node):
    if node.get("type") == MESSAGE_COMMAND and "description" not in node:
        assert len(node["name"]) <= 32
        return len(node["name"])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", node["name"])
    assert 1 <= len(node["description"]) <= 100 and node["description"] != "…", node["name"]
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25
    own = len(node["name"]) + len(node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    return own + sum(map(_command_size, options))


def _check_choices(data):
    assert len(data["choices"]) <= 25
    assert all(0 < len(choice["name"]) <= 100 and len(choice["value"]) <= 100 for choice in data["choices"])


def _check_modal(data):
    assert 1 <= len(data["components"]) <= 5 and len(data["title"]) <= 45 and len(data["custom_id"]) <= 100
    for box in controls_in(data["components"]):
        assert len(box.get("value") or "") <= box.get("max_length", 4000) <= 4000


def _check_layout(message, parts):
    assert not message.get("content") and not message.get("embeds") and 1 <= len(parts) <= 40
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    assert all(map(str.strip, texts)) and sum(map(len, texts)) <= 4000
    assert not any(re.search(r"(?<!\\)<emoji:", re.sub("`[^`]*`", "", text)) for text in texts)
    if "attachments" in message:  # One that no component names isn't shown.
        named = set(re.findall(r'"url": "attachment://([^"]*)"', json.dumps(parts, ensure_ascii=False)))
        assert named == {file["filename"] for file in message["attachments"]}
    pictures = [each for part in parts for each in part.get("items", [part]) if "media" in each]
    assert all(0 < len(picture["description"]) <= 1024 for picture in pictures)


def check_message(message):
    assert len(message.get("content") or "") <= 2000
    name = message.get("username", "the bot")
    assert len(name) <= 80 and not re.search("clyde|discord|^everyone$|^here$", name, re.IGNORECASE)
    assert not (message.get("allowed_mentions") or {}).get("parse")
    size = 0
    for embed in message.get("embeds") or ():
        fields = embed.get("fields", [])
        texts = [(embed.get("title", ""), 256), (embed.get("description", ""), 4096)]
        texts += [
            (embed.get("author", {}).get("name", ""), 256),
            (embed.get("footer", {}).get("text", ""), 2048),
        ]
        texts += [(field[key], limit) for field in fields for key, limit in (("name", 256), ("value", 1024))]
        assert len(fields) <= 25 and all(field["name"] and field["value"] for field in fields)
        assert all(len(text) <= limit for text, limit in texts)
        size += sum(len(text) for text, _ in texts)
    assert size <= 6000
    top = message.get("components") or []
    parts = list(walk(top))
    assert all(1 <= len(row["components"]) <= 5 for row in parts if row["type"] == ROW)
    if message.get("flags", 0) & LAYOUT:
        _check_layout(message, parts)
    else:
        assert len(top) <= 5 and all(row["type"] == ROW for row in top)
    controls = [part for part in parts if "custom_id" in part]
    ids = [control["custom_id"] for control in controls]
    assert len(set(ids)) == len(ids) and all(len(id) <= 100 for id in ids), ids
    for control in controls:
        assert len(control.get("label", "")) <= 80
        if "options" in control:
            values = [option["value"] for option in control["options"]]
            assert 1 <= len(set(values)) == len(values) <= 25
            assert all(len(o["label"]) <= 100 and len(o["value"]) <= 100 for o in control["options"])
