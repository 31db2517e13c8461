"""What a subclass has added to an object, which its pickle must keep."""

from typing import Any


def attributes_of(wrapper: object) -> dict[str, Any]:
    state = object.__getstate__(wrapper)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    attributes = {**(in_dict or {}), **in_slots}
    del attributes["_native"]
    return attributes


def set_attributes(wrapper: object, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        setattr(wrapper, name, value)
