"""Studies of small tables, without the app."""

from explorer.data.source import File, Source, example_source, file_source
from explorer.model.study import Choices, Study


def study_for(data, **choices):
    """`data` is a built-in data set's key, a table whose target is "y", or a file's bytes."""
    if isinstance(data, str):
        source, target = example_source(data), None
    elif isinstance(data, bytes):
        source, target = file_source(File.read("train.csv", data)), "y"
    else:
        source, target = Source("made up", "made up", data), "y"
    return Study(source, Choices.default(source, target).changed(**choices))
