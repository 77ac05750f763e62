"""Write a manifest's lines."""

import json
from collections.abc import Mapping


def assignment(key: str, value: object) -> str:
    """Keys are plain names, and JSON's strings, numbers and lists are also TOML's."""
    if isinstance(value, Mapping):
        return f"{key} = {{ {', '.join(assignment(*item) for item in value.items())} }}"
    if isinstance(value, int) and value >= 1 << 16:
        return f"{key} = {value:#x}"
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def manifest_text(fields: Mapping[str, object]) -> str:
    """One variant, without its empty keys, and with a line for each of its ports."""
    given = {key: value for key, value in fields.items() if value or value is False}
    plain = [assignment(key, value) for key, value in given.items() if key != "ports"]
    ports = fields.get("ports")
    mapped = [assignment(*item) for item in ports.items()] if isinstance(ports, Mapping) else []
    return "\n".join(
        ["[[variant]]", *plain, *(["", "[variant.ports]"] if mapped else []), *mapped, ""]
    )
