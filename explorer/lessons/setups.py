"""The data and settings that several lessons share."""

from explorer.lessons.lesson import Setup

IN_FULL = {"cp": 0.0, "min_split": 2}
PETAL_AXES = ("Petal.Length", "Petal.Width")

AMES = Setup("ames")
CARS = Setup("mtcars")
IRIS = Setup("iris")
PEOPLE = Setup("height_weight")
PETALS = IRIS.but(features=PETAL_AXES)
TITANIC = Setup("titanic")
