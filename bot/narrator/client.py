"""One request to an OpenAI-compatible API. This imports the `narrator` extra, which takes a second."""

import asyncio
import contextvars
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from bot.narrator.outcomes import Completion, Failure
from bot.settings import Settings
from games.narration.consulting import Consultation
from games.narration.prompts import Prompt
from games.text import clean, shorten

# OpenAI gives an empty account the same status as a rate limit, but no short wait cures it.
OUT_OF_CREDIT, WAIT_FOR_CREDIT = "insufficient_quota", 3_600
USUAL_WAIT = 20
_ADVICE = {
    401: "Check SPACE_OPERA_NARRATOR_KEY",
    403: "Check SPACE_OPERA_NARRATOR_KEY",
    404: "Check SPACE_OPERA_NARRATOR_MODEL, and that SPACE_OPERA_NARRATOR_URL ends in /v1",
}
_MODERATED = re.compile(r"content_filter|moderat|flagged|guardrail", re.IGNORECASE)
# Servers differ in which they take, and say so only by refusing one. The strictest comes first.
_FORMATS = ("json_schema", "json_object", "")
_OF_A_FORMAT = re.compile(
    r"response.format|json.(?:schema|object|mode)|schema|grammar|structured", re.IGNORECASE
)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None
    # A model's thoughts, under either name.
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: dict[str, Any] | None = None


class _Usage(BaseModel):
    prompt_tokens: int = Field(0, ge=0)
    completion_tokens: int = Field(0, ge=0)


class _Response(BaseModel):
    """The library passes on whatever a server sends, so what we read of it is checked here."""

    choices: list[_Choice] = []
    usage: _Usage | None = None
    # OpenRouter sends an error with status 200, once a model has begun.
    error: dict[str, Any] | None = None


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._key = settings, settings.narrator_key
        self._library = openai.AsyncOpenAI(
            base_url=settings.space_opera_narrator_url,
            api_key=self._key or "none",
            # A retry would come too late to be of use, and a redirect would go where nobody agreed to.
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),
        )
        # The library would fill these from OPENAI_ variables, which are meant for another host.
        self._library.organization = self._library.project = None
        self._completions = self._library.chat.completions.with_raw_response
        self._limit_name, self._format = "max_tokens", _FORMATS[0]
        self._thinks = settings.space_opera_narrator_effort not in ("", "none")

    async def aclose(self) -> None:
        await self._library.close()

    @property
    def room_to_think(self) -> int:
        """Only once it has been seen to think, as one that doesn't might ramble for that long."""
        return self._settings.space_opera_narrator_thinking_tokens * self._thinks

    async def complete(self, prompt: Prompt | Consultation[Any], seconds: float | None = None) -> Completion:
        seconds = self._settings.space_opera_narrator_seconds if seconds is None else seconds
        try:
            # In a context of its own, as simcord holds back the bot's timers while the bot is waiting.
            posting = contextvars.Context().run(asyncio.create_task, self._post_within(seconds, prompt))
            response = _Response.model_validate_json(await posting)
        except TimeoutError:
            raise Failure("slow", f"no answer in {seconds:.3g} s", may_have_cost=True) from None
        except ValidationError:
            response = _Response()
        except openai.APIStatusError as error:
            wait = _seconds_in(error.response.headers.get("retry-after", ""))
            raise self._failure_of(
                error.status_code, error.body or error.response.reason_phrase, wait
            ) from None
        except openai.OpenAIError as error:
            raise Failure("down", f"no connection ({self._brief(error.__cause__ or error)})") from None
        return self._completion_in(response)

    def _completion_in(self, response: _Response) -> Completion:
        if error := response.error or next((each.error for each in response.choices), None):
            raise self._failure_of(code if isinstance(code := error.get("code"), int) else 500, error)
        if not response.choices:
            raise Failure("down", "the answer holds no chat completion. Check the URL")
        choice, usage = response.choices[0], response.usage or _Usage()
        message, was_cut_off = choice.message, choice.finish_reason == "length"
        text = message.content or ""
        shows_thought = message.reasoning or message.reasoning_content or "think>" in text
        self._thinks = self._thinks or bool(shows_thought) or (was_cut_off and not text)
        was_declined = choice.finish_reason == "content_filter" or bool(message.refusal)
        return Completion(text, was_cut_off, was_declined, usage.prompt_tokens, usage.completion_tokens)

    async def _post_within(self, seconds: float, prompt: Prompt | Consultation[Any]) -> bytes:
        async with asyncio.timeout(seconds):
            return await self._post(prompt)

    async def _post(self, prompt: Prompt | Consultation[Any]) -> bytes:
        settings, limit_name, format = self._settings, self._limit_name, self._format
        request: dict[str, Any] = {
            "model": settings.space_opera_narrator_model,
            "messages": prompt.messages,
            limit_name: prompt.reply_tokens + self.room_to_think,
            "temperature": settings.space_opera_narrator_temperature,
            "reasoning_effort": settings.space_opera_narrator_effort or None,
            "response_format": _response_format(format, prompt.form)
            if isinstance(prompt, Consultation)
            else None,
        }
        try:
            answer = await self._completions.create(
                **{name: each for name, each in request.items() if each is not None}
            )
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            complaint = str(error.body)
            # OpenAI's newer models want another name for the limit, which Ollama ignores.
            if limit_name == "max_tokens" and (
                error.param == limit_name or "max_completion_tokens" in complaint
            ):
                self._limit_name = "max_completion_tokens"
            elif request["response_format"] and _OF_A_FORMAT.search(complaint):
                self._format = _FORMATS[_FORMATS.index(format) + 1]
            else:
                raise
            return await self._post(prompt)
        return bytes(answer.content)

    def _failure_of(self, status: int, body: object, asked_wait: float = 0) -> Failure:
        cause = f"HTTP {status} ({self._brief(body)})"
        if status == 402 or OUT_OF_CREDIT in str(body):
            return Failure("limited", f"{cause}. The account is out of credit", asked_wait or WAIT_FOR_CREDIT)
        if status == 429:
            return Failure("limited", cause, asked_wait or USUAL_WAIT)
        if status in (400, 403) and _MODERATED.search(str(body)):
            return Failure("declined", cause)
        return Failure("down", ". ".join(filter(None, [cause, _ADVICE.get(status)])), asked_wait)

    def _brief(self, cause: object) -> str:
        """A server may quote the key that it refuses."""
        text = str(cause.get("message", cause) if isinstance(cause, dict) else cause)
        return shorten(clean(text.replace(self._key, "[key]") if self._key else text), 160)


@cache
def _response_format(format: str, form: type[BaseModel]) -> dict[str, Any] | None:
    if format != "json_schema":
        return {"type": format} if format else None
    schema = openai.pydantic_function_tool(form)["function"]["parameters"]
    return {"type": format, "json_schema": {"name": form.__name__, "strict": True, "schema": schema}}


def _seconds_in(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0
