"""The lessons in order, and the places in them that links name."""

from collections.abc import Mapping
from typing import NamedTuple

from explorer.lessons import basics, columns, explaining, many_trees, searching, shapes, size
from explorer.lessons.lesson import Lesson, Step

PARTS = {
    "How a tree grows": (
        basics.parts,
        basics.impurity,
        searching.greedy,
        searching.probabilities,
        shapes.rectangles,
    ),
    "Fitting real data": (
        size.overfitting,
        size.pruning,
        shapes.regression,
        columns.categories,
        columns.rescaling,
    ),
    "Trusting and explaining": (
        many_trees.instability,
        many_trees.forest,
        explaining.importance,
        explaining.dependence,
        explaining.when,
    ),
}
LESSONS = {lesson.key: lesson for part in PARTS.values() for lesson in part}


class Place(NamedTuple):
    lesson: Lesson
    number: int = 1  # of the step

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]

    @property
    def lesson_number(self) -> int:
        return list(LESSONS).index(self.lesson.key) + 1

    @property
    def ends_lesson(self) -> bool:
        return self.number == len(self.lesson.steps)

    @property
    def query(self) -> dict[str, str]:
        return {"lesson": self.lesson.key, "step": str(self.number)}

    def moved(self, by: int) -> "Place | None":
        """Steps run on from one lesson into the next. None past either end of the course."""
        index = PLACES.index(self) + by
        return PLACES[index] if 0 <= index < len(PLACES) else None


PLACES = [Place(lesson, index + 1) for lesson in LESSONS.values() for index in range(len(lesson.steps))]


def place_of(query: Mapping[str, str]) -> tuple[Place | None, str | None]:
    """Where a link leads, None being the contents, and what to say if that is not where it asked to go."""
    key, number = query["lesson"], query.get("step", "1")
    if key not in LESSONS:
        return None, f"There is no lesson “{key:.40}”. Choose one below."
    places = {str(place.number): place for place in PLACES if place.lesson.key == key}
    if number not in places:
        return places["1"], f"This lesson has no step “{number:.40}”, so it starts from the first."
    return places[number], None
