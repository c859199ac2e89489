"""The options of an analysis in a query string, for routes whose body is a file."""

from fastapi import Request
from pydantic_core import from_json

from sapper.errors import InvalidRequestError
from sapper.options import Options, validated
from sapper_app.api.work import queue_of
from sapper_app.wire import Json

_CELL = {
    "type": "object",
    "properties": {"row": {"type": "integer"}, "col": {"type": "integer"}},
    "required": ["row", "col"],
}
_JSON_FORMS = {"object": '{"x": "*"}', "array": '[{"row": 0, "col": 2}]'}


def _parameter(name: str, schema: Json) -> Json:
    parameter = {"name": name, "in": "query", "description": schema.pop("description")}
    # A query has no null: an option is left out instead.
    schema = schema["anyOf"][0] if "anyOf" in schema else schema
    # Swagger UI sends what it fills a JSON field with, and without an example it makes something up.
    if schema["type"] == "object":
        return parameter | {"content": {"application/json": {"schema": schema, "example": {}}}}
    if schema["type"] == "array" and schema["items"].get("type") != "string":
        cells = schema | {"items": _CELL}
        return parameter | {"content": {"application/json": {"schema": cells, "example": []}}}
    return parameter | {"schema": schema}


def option_parameters() -> Json:
    """The `openapi_extra` of a route that calls `read_options`."""
    fields = Options.model_json_schema()["properties"]
    return {"parameters": [_parameter(name, schema) for name, schema in fields.items()]}


_JSON_TYPES = {
    parameter["name"]: parameter["content"]["application/json"]["schema"]["type"]
    for parameter in option_parameters()["parameters"]
    if "content" in parameter
}


def read_options(request: Request) -> Options:
    query = request.query_params
    fields: Json = dict(query)
    if "open_edges" in query:
        fields["open_edges"] = ",".join(query.getlist("open_edges")).replace(",", " ").split()
    for name in _JSON_TYPES.keys() & fields.keys():
        try:
            fields[name] = from_json(fields[name])
        except ValueError:
            raise InvalidRequestError(
                f"{name}: give JSON, such as {_JSON_FORMS[_JSON_TYPES[name]]}."
            ) from None
    return queue_of(request).allowed(validated(Options, fields))
