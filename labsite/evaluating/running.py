"""One build's attempts, several at once."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal, this_language
from devices.adapters.contract import Finish, Job, Outage, Remote, Stopped, Watcher
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.schema import LAB_FAULT, OTHER_CAUSE, VENDOR_OUTAGE, CaseBase
from labsite.evaluating.attempts import Attempt
from labsite.evaluating.endpoints import Endpoint
from labsite.evaluating.hooks import Evaluator, ReadyAnswers
from labsite.evaluating.progress import Progress
from labsite.evaluating.resume import ResumeFile

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.1
# So many lost in a row, before and after a first answer, and the endpoint itself is checked.
_STREAK_AT_FIRST, _STREAK_LATER = 8, 64
Work = Callable[[CaseOutline], Attempt]


class Run(Watcher):
    simulated = False

    def __init__(
        self, evaluator: Evaluator, cases: Mapping[str, CaseBase], plan: PlanOutline, name: str
    ) -> None:
        self.evaluator, self.cases, self.plan, self.name = evaluator, cases, plan, name
        self.attempts: dict[str, Attempt] = {}
        self._stop = Event()
        self._left_because = Attempt.lost(LAB_FAULT, _("The case was not asked."))

    @property
    def source(self) -> object:
        """What an attempt that is kept for resuming depends on, besides its case."""
        raise NotImplementedError

    def alive(self) -> None:
        if self._stop.is_set():
            raise Stopped

    def carry_out(self, concurrency: int, resume: ResumeFile) -> None:
        """Makes the attempts that `attempts` lacks."""
        waiting = deque(item for item in self.plan.cases if item.item not in self.attempts)
        progress = Progress(self.name, len(self.plan.cases))

        def work(language: AbstractContextManager[object]) -> None:
            with language, self._worker() as attempt_at, suppress(Stopped):
                for item in _drained(waiting):
                    self.alive()
                    self.attempts[item.item] = attempt = attempt_at(item)
                    # Ctrl+C reaches the checks' processes too.
                    if not (attempt.cause or self._stop.is_set()):
                        resume.add(item, attempt)

        threads = [
            Thread(target=work, args=[this_language()], daemon=True)
            for _n in range(min(concurrency, len(waiting)))
        ]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(_POLL_SECONDS)
                    progress.show(len(self.attempts))
        finally:
            self._stop.set()
            resume.close()
            progress.show(len(self.attempts), last=True)
        for item in self.plan.cases:
            self.attempts.setdefault(item.item, self._left_because)

    def _worker(self) -> AbstractContextManager[Work]:
        raise NotImplementedError

    def _attempt(
        self, make: Callable[[Any, Job, Watcher], Finish], source: Any, item: CaseOutline
    ) -> Attempt:
        job = Job(
            case=self.cases[item.key],
            time_limit=item.time_limit,
            standard=self.evaluator.standard,
            conventions=self.plan.conventions,
            variant=item.variant,
            labels=item.labels,
        )
        try:
            finish = make(source, job, self)
            return Attempt.of(finish, self.evaluator.detail(finish))
        except Stopped:
            raise
        except Outage as outage:
            return Attempt.lost(outage.cause, str(outage))
        except Refusal as fault:
            return Attempt.lost(LAB_FAULT, str(fault))
        except Exception as error:
            _log.exception("The attempt at %s failed", item.name)
            message = _("GradeLab met an unexpected %s.") % type(error).__name__
            return Attempt.lost(LAB_FAULT, message)


class Checking(Run):
    """Of ready-made answers."""

    def __init__(self, answers: ReadyAnswers, digest: str, *given: Any) -> None:
        super().__init__(*given)
        self._digest = digest
        left = {key: iter(its) for key, its in answers.by_case.items()}
        self._answers = {i.item: next(left.get(i.key, iter(())), None) for i in self.plan.cases}

    @property
    def source(self) -> object:
        return self._digest

    @contextmanager
    def _worker(self) -> Iterator[Work]:
        yield self._check

    def _check(self, item: CaseOutline) -> Attempt:
        if (answer := self._answers[item.item]) is None:
            return Attempt.lost(OTHER_CAUSE, _("The file has no answer for it."))
        return self._attempt(self.evaluator.check, answer, item)


class Asking(Run):
    def __init__(self, endpoint: Endpoint, *given: Any) -> None:
        super().__init__(*given)
        self._endpoint = endpoint
        self._lost: set[str] = set()
        self._answered, self._checking = False, Lock()

    @property
    def source(self) -> object:
        connection = self._endpoint.connection
        return [self._endpoint.kind, connection.url, connection.options]

    def carry_out(self, concurrency: int, resume: ResumeFile) -> None:
        super().carry_out(concurrency, resume)
        if not self._answered and not all(each.is_lost for each in self.attempts.values()):
            # Every answer was resumed.
            with closing(self._endpoint.connect()) as adapter:
                self._note_answer(adapter)

    @contextmanager
    def _worker(self) -> Iterator[Work]:
        with closing(self._endpoint.connect()) as adapter:
            yield lambda item: self._ask(adapter, item)

    def _ask(self, adapter: Remote, item: CaseOutline) -> Attempt:
        """An outage gets a second try, as in the lab."""
        for _try in range(2):
            attempt = self._attempt(self.evaluator.ask, adapter, item)
            if not attempt.is_lost:
                self._note_answer(adapter)
                break
            self._note_loss(item)
            if attempt.cause != VENDOR_OUTAGE or self._stop.is_set():
                break
        return attempt

    def _note_answer(self, adapter: Remote) -> None:
        self._lost.clear()
        with self._checking:
            first, self._answered = not self._answered, True
        if first:
            with suppress(Refusal):
                self.simulated = adapter.is_simulated()

    def _note_loss(self, item: CaseOutline) -> None:
        """Gives up on an endpoint that is down, whose every case would wait out its retries."""
        with self._checking:
            self._lost.add(item.item)
            if len(self._lost) < (_STREAK_LATER if self._answered else _STREAK_AT_FIRST):
                return
            self._lost.clear()
        try:
            with closing(self._endpoint.connect()) as fresh:
                fresh.check()
        except Refusal as fault:
            cause = fault.cause if isinstance(fault, Outage) else LAB_FAULT
            self._left_because = Attempt.lost(cause, str(fault))
            self._stop.set()


def _drained(waiting: deque[CaseOutline]) -> Iterator[CaseOutline]:
    """Several threads may drain one queue."""
    with suppress(IndexError):
        while True:
            yield waiting.popleft()
