"""What a lesson is: a list of steps on one page. With a due date, it is an assignment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from prcore.practice.question import Question


@dataclass(frozen=True, eq=False)
class Step:
    id: str  # in links and in students' stored work
    title: str
    text: str  # Markdown, as are the other sentences
    tab: str = ""  # none for a step with no experiment
    settings: Mapping[str, str] = field(default_factory=dict)  # by control id, as a link gives them
    controls: tuple[str, ...] = ()  # the ids of those that are shown
    predict: Question | None = None
    to_try: str = ""
    why: str = ""
    working: bool = False  # whether to show what follows the finding
    question: str | Question | None = None  # the id of a practice question, or the teacher's own
    exercise: str = ""  # an id
    discussion: str = ""
    marks: float = 0

    @property
    def has_task(self) -> bool:
        return bool(self.question or self.exercise or self.discussion)

    @property
    def has_own_data(self) -> bool:
        """In an assignment. A step that only explains keeps the data that its words describe."""
        return bool(self.marks) or not (self.predict or self.why)


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str  # its file's, without .toml
    title: str
    page: str
    steps: tuple[Step, ...]
    assumes: str = ""
    due: datetime | None = None
    cover: Mapping[str, str] = field(default_factory=dict)  # such as the class and the instructor

    @property
    def file(self) -> str:
        return f"{self.name}.toml"

    @property
    def tasks(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.has_task)

    @property
    def marks(self) -> float:
        return sum(step.marks for step in self.steps)

    @property
    def withholds_answers(self) -> bool:
        """True of an assignment until it is due."""
        return self.due is not None and datetime.now(UTC) < self.due

    def step_record(self, step: Step) -> str:
        """The name under which a browser stores that the step was opened, and what was predicted."""
        return f"step:{self.name}:{step.id}"

    def task_record(self, step: Step, student: str) -> str:
        """The name under which it stores the task's answer. A question's figures depend on the student's key."""
        name = f"task:{self.name}:{step.id}"
        return f"{name}:{student}" if step.question else name
