"""Pixi's flat config, from before version 5, as the behaviours that its `upgradeConfig` makes of it."""

from typing import Any

FLAT_KEYS = {"alpha", "scale", "color", "speed", "acceleration", "maxSpeed", "blendMode", "extraData"}
FLAT_KEYS |= {"startRotation", "rotationSpeed", "rotationAcceleration", "noRotation", "orderedArt"}
FLAT_KEYS |= {"spawnType", "spawnRect", "spawnCircle", "spawnPolygon", "particleSpacing", "angleStart"}
FLAT_KEYS |= {"minimumScaleMultiplier", "minimumSpeedMultiplier"}


def behaviours_of(flat: dict[str, Any]) -> dict[str, Any]:
    """Each behaviour's config, by its type."""
    found = {key: {key: flat[key]} for key in ("alpha", "color", "blendMode") if flat.get(key)}
    for key, kind in (("scale", "scale"), ("speed", "moveSpeed")):
        if value := flat.get(key):
            least = (value if "start" in value else flat).get(f"minimum{key.title()}Multiplier", 1)
            found[kind] = {key: value, "minMult": least}
    if any((flat.get("acceleration") or {}).values()):
        moving = found.pop("moveSpeed")
        first = (
            moving["speed"]["start"] if "start" in moving["speed"] else moving["speed"]["list"][0]["value"]
        )
        found["moveAcceleration"] = {
            "accel": flat["acceleration"],
            "minStart": first * moving["minMult"],
            "maxStart": first,
            "rotate": not flat.get("noRotation"),
            "maxSpeed": flat.get("maxSpeed"),
        }
    elif (flat.get("extraData") or {}).get("path"):
        found["movePath"] = found.pop("moveSpeed")
    found["rotation"] = {"accel": flat.get("rotationAcceleration") or 0} | {
        end + part: (flat.get(key) or {}).get(end, 0)
        for part, key in (("Start", "startRotation"), ("Speed", "rotationSpeed"))
        for end in ("min", "max")
    }
    if flat.get("noRotation"):
        found["noRotation"] = {}
    return found | _spawn(flat)


def _spawn(flat: dict[str, Any]) -> dict[str, Any]:
    match kind := flat.get("spawnType"):
        case "burst":
            return {
                "spawnBurst": {"start": flat.get("angleStart", 0), "spacing": flat.get("particleSpacing")}
            }
        case "rect" | "polygonalChain":
            return {
                "spawnShape": {"type": kind, "data": flat["spawnRect" if kind == "rect" else "spawnPolygon"]}
            }
        case "circle" | "ring":
            circle = flat["spawnCircle"]
            ring = {"innerRadius": circle.get("minR", 0), "affectRotation": True} if kind == "ring" else {}
            return {"spawnShape": {"type": "torus", "data": circle | {"radius": circle["r"]} | ring}}
    return {}
