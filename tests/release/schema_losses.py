"""Compares two JSON schemas by their structure, so that the names of the models don't matter."""

LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def losses(old, new, written_by_users):
    """What the old schema has and the new one lacks, each with its place.

    What users write must not gain a required field. What they read must not gain a type.
    """
    return _Comparison(old, new, written_by_users).losses(old, new, "", ())


class _Comparison:
    def __init__(self, old, new, written_by_users):
        self.old_definitions, self.new_definitions = old.get("$defs"), new.get("$defs")
        self.written_by_users = written_by_users

    def losses(self, old, new, place, enclosing):
        if old in enclosing:  # a model that holds itself
            return []
        olds = _alternatives(old, self.old_definitions)
        news = _alternatives(new, self.new_definitions)
        found = []
        for each in olds:
            closest = max(news, key=lambda other, each=each: _likeness(each, other))
            found += self._plain_losses(each, closest, place, (*enclosing, old))
        gained = {each.get("type") for each in news} - {each.get("type") for each in olds}
        if gained and not self.written_by_users:
            found.append(f"{place}: may now be {sorted(map(str, gained))}")
        return found

    def _plain_losses(self, old, new, place, enclosing):
        if old.get("type") != new.get("type"):
            return [f"{place}: is no longer {old.get('type')}"]
        found = [f"{place}: {problem}" for problem in self._rule_losses(old, new)]
        old_parts, new_parts = _parts(old), _parts(new)
        for name, part in old_parts.items():
            if name in new_parts:
                found += self.losses(part, new_parts[name], f"{place}.{name}", enclosing)
            else:
                found.append(f"{place}.{name}: is gone")
        return found

    def _rule_losses(self, old, new):
        if _words(new):
            yield from (f"lost the value {word!r}" for word in _words(old) - _words(new))
        if not self.written_by_users:
            return
        for name in set(new.get("required", ())) - set(old.get("required", ())):
            yield f"now requires {name}"
        if "default" in old and old["default"] != new.get("default"):
            yield "has another default"
        for limit in LOWER_LIMITS:
            if limit in new and new[limit] > old.get(limit, float("-inf")):
                yield f"has a higher {limit}"
        for limit in UPPER_LIMITS:
            if limit in new and new[limit] < old.get(limit, float("inf")):
                yield f"has a lower {limit}"


def _alternatives(schema, definitions):
    """The plain schemas of which a value must fit one."""
    own = {"default": schema["default"]} if "default" in schema else {}
    if "$ref" in schema:
        return _alternatives(definitions[schema["$ref"].rpartition("/")[2]] | own, definitions)
    if union := schema.get("anyOf") or schema.get("oneOf"):
        return [each for part in union for each in _alternatives(part | own, definitions)]
    return [schema]


def _likeness(old, new):
    return old.get("type") == new.get("type"), len(_parts(old).keys() & _parts(new).keys())


def _words(schema):
    return {schema["const"]} if "const" in schema else set(schema.get("enum", ()))


def _parts(schema):
    parts = dict(schema.get("properties", {}))
    parts |= {str(index): item for index, item in enumerate(schema.get("prefixItems", ()))}
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(schema.get(key), dict):
            parts[f"({key})"] = schema[key]
    return parts
