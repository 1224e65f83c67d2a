"""One student at one step of a lesson."""

from dataclasses import dataclass, field

from prcore.lessons.lesson import Lesson, Step
from ui.coursework.browser_storage import Recalled
from ui.link import Link


@dataclass(frozen=True)
class Sitting:
    link: Link
    lesson: Lesson
    step: Step
    recalled: Recalled
    secret: str = field(repr=False)  # the class's, in an assignment

    @property
    def student(self) -> str:
        return self.recalled.student

    @property
    def position(self) -> int:
        return self.lesson.steps.index(self.step) + 1

    @property
    def predicted(self) -> str | None:
        """The id of the student's choice."""
        stored = self.recalled.records.get(self.lesson.step_record(self.step))
        choice = str(stored.get("predicted")) if isinstance(stored, dict) else None
        return choice if self.step.predict and choice in self.step.predict.choices else None

    @property
    def has_predicted(self) -> bool:
        """Also true where the step asks for no prediction."""
        return self.step.predict is None or self.predicted is not None

    @property
    def needs_number(self) -> bool:
        """Whether what the step shows depends on the student's number."""
        return bool(self.lesson.due) or isinstance(self.step.question, str)

    def key(self, name: str) -> str:
        return f"lesson.{self.lesson.name}.{self.step.id}.{name}"
