"""`chancework schema`."""

import json
from typing import Any

import click
from pydantic.json_schema import GenerateJsonSchema

from chancework.kinds import KINDS, game_class
from chancework.studies.study import Common


@click.command()
def schema() -> None:
    """Print a JSON Schema of study files, for editors."""
    common = _schema(Common)
    definitions = common.pop("$defs")
    common["properties"]["kind"] = {"enum": list(KINDS), "description": "The kind of game."}
    cases = []
    for kind in KINDS:
        keys = _schema(game_class(kind).rules_model)
        definitions |= keys.get("$defs", {})
        is_kind = {"properties": {"kind": {"const": kind}}, "required": ["kind"]}
        # Nothing is required, as a study may take any key from one that it extends.
        known = dict.fromkeys(common["properties"], True) | keys["properties"]
        cases.append({"if": is_kind, "then": {"properties": known, "additionalProperties": False}})
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Chancework study",
        "type": "object",
        "properties": common["properties"],
        "anyOf": [{"required": [key]} for key in ("kind", "extends", "sweep")],
        "allOf": cases,
        "$defs": definitions,
    }
    click.echo(json.dumps(whole, indent=1))


def _schema(model: Any) -> dict[str, Any]:
    return model.model_json_schema(schema_generator=_AsTyped)


class _AsTyped(GenerateJsonSchema):
    """The forms that people may type, which are more than those that the models keep."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}

    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        kept = super().function_before_schema(schema)
        if kept.get("type") == "array":
            return {"type": ["array", "number", "string"]}
        if kept.get("type") == "object" and "properties" not in kept:
            return {"anyOf": [kept, {"type": ["array", "string"]}]}
        return kept
