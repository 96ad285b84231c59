"""`Model`: the tasks that a strategy can set, and the one recorded path by which they reach a model."""

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from copy import copy
from functools import lru_cache, partial
from typing import Any, Self

from ctxkit import structured
from ctxkit.calls import (
    FRAME,
    Block,
    Call,
    Embedder,
    FatalModelError,
    Fate,
    ModelError,
    Notes,
    Reply,
    Request,
    Schema,
    as_items,
    chat_part,
    item_text,
    message_block,
    read_within,
    request_tokens,
    text_block,
)
from ctxkit.jobs import Job, checkpoint, current, seldom_collected, track, working
from ctxkit.knobs import require_many, require_whole
from ctxkit.tokens import count_text

# Every model gets the same instructions, and pays for the same tokens. Recordings are found by them.
SUMMARIZE = (
    "Summarize the text in at most {words} words. Keep decisions, constraints, names, amounts, dates and "
    "codes exactly, each beside what it belongs to. Add nothing."
)
REMEMBER = (
    "List the facts in the conversation that will matter later, one per line, as `key: value`. "
    "If a fact updates a known key, use that key. If there are none, reply `none`."
)
ANSWER = (
    "You are Mailmind, an email assistant. Answer briefly, from the text alone. If it does not say, say so."
)

NO_LIMIT = 10**9


class Model:
    """What every model can do. A particular model supplies `name` and `complete`."""

    name = "model"
    job: Job | None = None  # what a fork works for, in whichever thread
    embedder: Embedder | None = None  # a server's own embeddings, in place of the built-in ones

    def __init__(self) -> None:
        self.limit = NO_LIMIT
        self.turn: int | None = None
        self.lane = "main"
        self.calls: list[Call] = []
        self.pool: Executor | None = None  # the caller's own executor

    def complete(self, request: Request) -> Reply:
        raise NotImplementedError

    def executor(self) -> Executor | None:
        """Where independent calls run, if not one after another."""
        return None

    def summarize(
        self, items: Any, budget: int = 150, question: str = "", step: str = "summary", instruction: str = ""
    ) -> str:
        """A summary of at most `budget` tokens, which favours what bears on the question if there is one.

        An `instruction` of your own replaces the usual one, but for the length.
        """
        require_whole("budget", budget, 1)
        words = max(1, budget * 2 // 3)
        told = f"{instruction} Use at most {words} words." if instruction else SUMMARIZE.format(words=words)
        return self.ask("summarize", told, items, budget, question, step)

    def try_summarize(self, items: Any, budget: int = 150, **options: str) -> str:
        """`summarize`, but a call that fails is only recorded, and gives an empty text."""
        try:
            summary = self.summarize(items, budget, **options)
        except FatalModelError:
            raise
        except ModelError:
            return ""
        return summary if summary.strip() else ""

    def remember(self, items: Any, known: Sequence[str] = (), step: str = "remember") -> dict[str, str]:
        """The facts in a conversation as keys and values. An update reuses its key from `known`."""
        keys = "Known keys: " + "; ".join(known) if known else ""
        reply = self.ask("remember", REMEMBER, items, 200, keys, step)
        return dict(re.findall(r"(?m)^[-*\s]*([^:\n]+): *(\S.*)$", reply))

    def extract(
        self, items: Any, schema: Schema, question: str = "", step: str = "extract"
    ) -> list[dict[str, Any]]:
        """Records with the schema's fields, and None for what is not stated."""
        return self.examine(items, schema, question, step).records

    def examine(
        self, items: Any, schema: Schema, question: str = "", step: str = "extract"
    ) -> structured.Findings:
        """`extract`, with what became of each item as well."""
        instruction, form = structured.extraction(schema)
        if not (items := as_items(items)):
            return structured.Findings([], [])
        budget = structured.reply_budget(schema, len(items))
        self.ask("extract", instruction, structured.numbered(items), budget, question, step, form, schema)
        return self._parse(lambda call: structured.findings(call, schema, len(items)))

    def classify(self, items: Any, category: str, step: str = "classify", unread: float = 0.0) -> list[float]:
        """How surely each item is of the category, from 0 to 1. One past the window scores `unread`."""
        instruction, form = structured.classification(category)
        if not (items := as_items(items)):
            return []
        budget, wanted = 20 + 8 * len(items), {"category": category}
        self.ask("classify", instruction, structured.numbered(items), budget, "", step, form, wanted)
        return self._parse(lambda call: structured.scores(call, len(items), unread))

    def answer(self, items: Any, question: str, budget: int = 150, step: str = "answer") -> str:
        return self.ask("answer", ANSWER, items, budget, question, step)

    def ask(
        self,
        task: str,
        instruction: str,
        items: Any,
        budget: int,
        question: str,
        step: str,
        schema: dict[str, Any] | None = None,
        wanted: Schema | None = None,
    ) -> str:
        """The one way to a model: read what fits in the window, reply, and record it."""
        checkpoint(self.job)
        system, closing = _frame(instruction, question)
        read, unread = read_within(self.blocks(items), self.room(question, instruction))
        prompt = (system, *read, *closing)
        loss = Fate.FILTERED if task == "classify" else Fate.SUMMARIZED
        call = Call(step, task, loss, prompt, unread, turn=self.turn, lane=self.lane)
        try:
            texts = tuple(block.text for block in read)
            reply = self.complete(Request(task, prompt, texts, budget, question, schema, wanted))
        except ModelError as error:
            call.note = f"Failed: {error}"
            self.calls.append(call)
            raise
        call.wrote, call.note = [reply.text], reply.note
        call.tokens_in = reply.tokens_in or request_tokens(prompt)
        call.tokens_out = reply.tokens_out or count_text(reply.text)
        self.calls.append(call)
        return Notes(reply.text)

    @seldom_collected()
    @working()
    def each[T](
        self,
        task: Callable[..., T],
        items: Iterable[Any],
        *args: Any,
        keep_going: bool = False,
        **options: Any,
    ) -> list[T]:
        """The same call on each item, side by side where the model allows, and recorded in order.

        The task is a model's method, as in `model.each(model.summarize, windows, 100)`, or else a function
        of (item, model). With `keep_going`, one that fails gives its exception as its result, unless all do.
        """
        require_many(items)
        items, label = list(items), options.get("step") or getattr(task, "__name__", "tasks")
        owner = getattr(task, "__self__", None)
        by, what = (owner, task.__name__) if isinstance(owner, Model) else (self, task)
        attempts = (partial(_attempt, what, item, self._worker(by), args, options) for item in items)
        pool = self.pool or by.executor()
        futures = [pool.submit(attempt) for attempt in attempts] if pool else []
        outcomes = map(_outcome, futures) if pool else (attempt() for attempt in attempts)
        results: list[Any] = []
        try:
            for result, calls in track(outcomes, f"calls ({label})", len(items)):
                self.calls += calls
                if isinstance(result, Exception if not keep_going else FatalModelError):
                    raise result
                results.append(result)
        finally:  # after an error or an interrupt, what has not started never starts
            for future in futures[len(results) :]:
                future.cancel()
        if results and all(isinstance(result, Exception) for result in results):
            raise results[0]
        return results

    def record(
        self, step: str, before: Any, after: Any = (), loss: str = Fate.FILTERED, note: str = ""
    ) -> None:
        """Record a step in plain code, so that what it drops is blamed on it."""
        items = as_items(before)
        read = _uncounted(tuple(map(item_text, items)), tuple([getattr(item, "id", None) for item in items]))
        wrote = [item_text(item).strip() for item in as_items(after)]
        self.calls.append(Call(step, "code", Fate(loss), read, (), wrote, 0, 0, self.turn, self.lane, note))

    def room(self, question: str = "", instruction: str = ANSWER) -> int:
        """The tokens that a call has left for context; by default, the answering call."""
        system, closing = _frame(instruction, question)
        needed = FRAME + sum(block.tokens for block in (system, *closing))
        require_whole("limit", self.limit, needed + 1, why=", since the instruction and question come first")
        return self.limit - needed

    def size(self, items: Any) -> int:
        """The tokens that the items take in a prompt."""
        return sum(block.tokens for block in self.blocks(items))

    def blocks(self, items: Any) -> list[Block]:
        """The items as a prompt holds them, each with its count of tokens."""
        blocks = (text_block(self._part(i), item_text(i), getattr(i, "id", None)) for i in as_items(items))
        return [block for block in blocks if block.text]

    def fork(self, limit: int | None = None, executor: Executor | None = None) -> Self:
        """The same model with a record of its own. With an `executor`, `each` runs its tasks there."""
        if not isinstance(executor, Executor | None):
            raise TypeError(f"executor={executor!r:.60} is not an executor: try ThreadPoolExecutor(8).")
        model = copy(self)
        model.limit, model.calls, model.pool = limit or self.limit, [], executor or self.pool
        model.job = current.get() or self.job
        return model

    def _worker(self, model: Model) -> Model:
        """A fork for one task. It has no pool, since tasks that wait for their own pool would block it."""
        worker = model.fork(self.limit)
        worker.turn, worker.lane, worker.pool = self.turn, self.lane, None
        worker.job = self.job or worker.job
        return worker

    def _parse[T](self, parse: Callable[[Call], T]) -> T:
        """Read the last call's reply. If it is of no use, the record says so too."""
        call = self.calls[-1]
        try:
            return parse(call)
        except ValueError as error:
            cause = f"The reply of {self.name} is unusable: {error}. It began {call.reply[:60]!r}."
            message = " ".join(filter(None, [cause, call.note, "Try fewer items a call, or another model."]))
            call.note = f"Failed: {message}"
            raise ModelError(message) from None

    def _part(self, item: Any) -> str:
        if isinstance(item, dict):
            return chat_part(item) if "role" in item else "memory"
        # Notes that were joined or wrapped are a plain string again, but one that holds the latest reply.
        latest = self.calls[-1].reply if self.calls and self.calls[-1].tokens_out else ""
        return (
            "memory"
            if isinstance(item, Notes) or (latest and isinstance(item, str) and latest in item)
            else "input"
        )


def require_model(name: str, value: object) -> None:
    if not isinstance(value, Model):
        raise TypeError(f"{name}={value!r:.60} is not a model: pass one such as ck.OfflineModel().")


@lru_cache(maxsize=2)  # a search reads the same texts for every question
def _uncounted(texts: tuple[str, ...], sources: tuple[str | None, ...]) -> tuple[Block, ...]:
    return tuple([Block("input", text.strip(), 0, None, s) for text, s in zip(texts, sources, strict=True)])


def _frame(instruction: str, question: str) -> tuple[Block, list[Block]]:
    system = message_block({"role": "system", "content": instruction}, "system")
    return system, [text_block("input", question)] if question.strip() else []


def _attempt(
    task: str | Callable[..., Any], item: Any, model: Model, args: Sequence[Any], options: dict[str, Any]
) -> tuple[Any, list[Call]]:
    """One task's result or exception, and its calls. A method travels by name, so that this pickles."""
    try:
        if isinstance(task, str):
            return getattr(model, task)(item, *args, **options), model.calls
        return task(item, model, *args, **options), model.calls
    except Exception as error:
        return error, model.calls


def _outcome(future: Future[tuple[Any, list[Call]]]) -> tuple[Any, list[Call]]:
    try:
        return future.result()
    except Exception as error:  # not the task's own error: its worker died, or it could not be sent
        return error, []
