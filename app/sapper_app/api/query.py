"""The options of an analysis in a query string, for routes whose body is a file."""

from fastapi import Request
from pydantic import TypeAdapter, ValidationError

from sapper.errors import InvalidRequestError
from sapper.options import Options, validated
from sapper_app.api.work import queue_of
from sapper_app.wire import Json

_LEGEND = TypeAdapter(dict[str, str])


def read_options(request: Request) -> Options:
    query = request.query_params
    fields: Json = dict(query)
    if "open_edges" in query:
        fields["open_edges"] = ",".join(query.getlist("open_edges")).replace(",", " ").split()
    if "legend" in query:
        try:
            fields["legend"] = _LEGEND.validate_json(query["legend"])
        except ValidationError:
            raise InvalidRequestError('legend: give a JSON object of strings, such as {"x": "*"}.') from None
    return queue_of(request).allowed(validated(Options, fields))


def option_parameters() -> Json:
    """The `openapi_extra` of a route that calls `read_options`."""
    fields = Options.model_json_schema()["properties"]
    return {"parameters": [_parameter(name, schema) for name, schema in fields.items()]}


def _parameter(name: str, schema: Json) -> Json:
    parameter = {"name": name, "in": "query", "description": schema.pop("description")}
    # A query has no null: an option is left out instead.
    schema = schema["anyOf"][0] if "anyOf" in schema else schema
    if schema["type"] == "object":
        return parameter | {"content": {"application/json": {"schema": schema}}}
    return parameter | {"schema": schema}
