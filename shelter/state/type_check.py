"""Types are not checked when a state is built, and one wrong value would cost the table at its next load."""

from functools import cache
from typing import Any, get_args

import msgspec


def check_types(value: object, checked: object, annotation: Any) -> None:  # noqa: ANN401
    """Raise unless `value` would load as `annotation`. What it shares with `checked` is not looked at again."""
    if isinstance(value, msgspec.Struct) and type(value) is type(checked):
        for name, its_annotation in _fields(type(value)):
            if (new := getattr(value, name)) is not (old := getattr(checked, name)):
                check_types(new, old, its_annotation)
        return
    if isinstance(value, tuple) and isinstance(checked, tuple) and ... in get_args(annotation):
        known = set(map(id, checked))
        value = [each for each in value if id(each) not in known]
    _decoder(annotation).decode(msgspec.json.encode(value))


@cache
def _fields(struct: type[msgspec.Struct]) -> list[tuple[str, Any]]:
    return [(field.name, field.type) for field in msgspec.structs.fields(struct)]


_decoder = cache(msgspec.json.Decoder)
