"""Where a Pixi emitter's particles are born, how they fly and how they turn, as Phaser's keys."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from studio.exchange.pixi.curves import between, mean, over_life, sampled
from studio.particles.forms import tidy
from studio.particles.validation import MAX_ZONES

# Phaser has no ring, so births go round its spokes, in strides that hide the order.
_SPOKES, _STRIDE_DEGREES = 60, 138
_NARROW_DEGREES = 60
_HEADINGS = 17


class Motion:
    """Takes the behaviours that it converts out of `behaviours`. `lose` is told what has no match."""

    def __init__(
        self, behaviours: dict[str, Any], wave: int, life_s: float, ease: Any, lose: Callable[[str], None]
    ) -> None:
        self.config: dict[str, Any] = {}
        self._behaviours, self._life_s, self._lose = behaviours, life_s, lose
        self._spin = behaviours.pop("rotation", {})
        fixed = behaviours.pop("rotationStatic", {})
        self._low, self._high = sorted(
            self._spin.get(f"{end}Start", 0) + fixed.get(end, 0) for end in ("min", "max")
        )
        self.config["angle"] = between(self._low, self._high)
        behaviours.pop("spawnPoint", None)
        if burst := behaviours.pop("spawnBurst", None):
            self._burst(burst, wave)
        if shape := behaviours.pop("spawnShape", None):
            self._shape(shape["type"], shape["data"])
        self._turn()
        self._fly(ease)

    @property
    def _heading(self) -> float:
        return float(self._low + self._high) / 2

    def _burst(self, burst: dict[str, Any], wave: int) -> None:
        spacing, start = burst.get("spacing"), burst.get("start", 0)
        if spacing and spacing < 0:
            start, spacing = start + spacing * (wave - 1), -spacing
        fan = (start, spacing, wave) if spacing else (0, _STRIDE_DEGREES, _SPOKES)
        if distance := burst.get("distance"):
            self._spokes(
                {}, distance, distance, *(fan if fan[2] <= MAX_ZONES else (0, _STRIDE_DEGREES, _SPOKES))
            )
        if spacing or distance:
            self._fan_out(*fan)
        else:
            self._low, self._high = 0, 360
            self.config["angle"] = between(0, 360)

    def _fan_out(self, start: float, spacing: float, count: int) -> None:
        if self._low != self._high:
            self._lose("start rotation: particles fan out evenly, without its random part")
        first = self._heading + start
        self.config["angle"] = {"start": tidy(first), "end": tidy(first + spacing * count), "steps": count}
        self._low, self._high = first, first + min(spacing * (count - 1), 360)

    def _spokes(
        self, centre: dict[str, Any], inner: float, outer: float, start: float, spacing: float, count: int
    ) -> None:
        x, y = centre.get("x", 0), centre.get("y", 0)
        turns = np.radians(start + spacing * np.arange(count))
        radii = inner + (outer - inner) * _scattered(count)
        self.config["emitZone"] = _in_turn(x + radii * np.cos(turns), y + radii * np.sin(turns))

    def _chains(self, chains: list[list[dict[str, float]]]) -> None:
        sides = np.array(
            [[(end["x"], end["y"]) for end in ends] for chain in chains for ends in pairwise(chain)], float
        )
        spans = sides[:, 1] - sides[:, 0]
        lengths = np.hypot(*spans.T)
        sides, spans, lengths = (each[lengths > 0] for each in (sides, spans, lengths))
        reached = lengths.cumsum()
        along = _scattered(_SPOKES) * reached[-1]
        at = reached.searchsorted(along)
        points = sides[at, 1] - spans[at] * ((reached[at] - along) / lengths[at])[:, None]
        self.config["emitZone"] = _in_turn(*points.T)

    def _shape(self, kind: str, data: Any) -> None:
        if kind == "rect":
            box = {"x": data["x"], "y": data["y"], "width": data["w"], "height": data["h"]}
            for corner, side in (("x", "width"), ("y", "height")):
                box |= {corner: box[corner] + min(box[side], 0), side: abs(box[side])}
            self.config["emitZone"] = {"type": "random", "source": {"shape": "rectangle"} | box}
        elif kind == "polygonalChain":
            self._chains(data if isinstance(data[0], list) else [data])
            self._lose(f"spawn polygon: particles are born at {_SPOKES} points along it")
        elif kind not in ("torus", "circle"):
            self._lose(f"spawn shape {kind!r}: left out; it is the game's own")
        elif data.get("innerRadius") or data.get("affectRotation"):
            self._spokes(data, data.get("innerRadius") or 0, data["radius"], 0, _STRIDE_DEGREES, _SPOKES)
            self._lose(f"spawn ring: particles are born at {_SPOKES} points within it")
            if data.get("affectRotation"):
                self._fan_out(0, _STRIDE_DEGREES, _SPOKES)
        else:
            circle = {
                "shape": "circle",
                "x": data.get("x", 0),
                "y": data.get("y", 0),
                "radius": data["radius"],
            }
            self.config["emitZone"] = {"type": "random", "source": circle}
            self._lose("spawn circle: it is filled evenly, where Pixi crowds the middle")

    def _turn(self) -> None:
        upright = self._behaviours.pop("noRotation", None)
        if self._behaviours.get("moveAcceleration", {}).get("rotate"):
            return
        first = self._heading if upright is None else upright.get("rotation", 0)
        slow, fast, gain = (self._spin.get(key, 0) for key in ("minSpeed", "maxSpeed", "accel"))
        if slow or fast or gain:
            # Spins both ways would average to none.
            rate = (slow + fast) / 2 if slow * fast >= 0 else (slow**2 + fast**2) / (2 * abs(fast - slow))
            ages = np.linspace(0, self._life_s, _HEADINGS if gain else 2)
            self.config["rotate"] = over_life([float(first + rate * t + gain * t * t / 2) for t in ages])
            if slow != fast or (upright is None and self._low != self._high):
                self._lose(f"rotation: every particle starts at {first:g}° and spins at {rate:g}°/s")
        elif upright is None and self._low != self._high:
            fanned = "steps" in self.config["angle"]
            self.config["rotate"] = self.config["angle"]
            if not fanned:
                self._lose("rotation: a sprite's tilt is random, where Pixi turns it to its heading")
        elif first:
            self.config["rotate"] = tidy(first)

    def _fly(self, ease: Any) -> None:
        behaviours = self._behaviours
        if "movePath" in behaviours:
            self._lose("path: left out, so particles fly straight")
        if pulled := behaviours.pop("moveAcceleration", None):
            self._accelerate(pulled)
        elif steady := behaviours.pop("moveSpeedStatic", None):
            self.config["speed"] = between(steady["min"], steady["max"])
        elif curved := behaviours.pop("moveSpeed", None) or behaviours.pop("movePath", None):
            self._follow_speeds(sampled(curved["speed"], ease), curved.get("minMult") or 1)

    def _follow_speeds(self, speeds: list[float], least: float) -> None:
        speed = mean(speeds)
        if len(set(speeds)) > 1 and self._high - self._low <= _NARROW_DEGREES:
            # The steady pull that covers the same distance.
            pull = (speed - speeds[0]) * (1 + least) / self._life_s
            speed, turn = speeds[0], math.radians(self._heading)
            self._pull(pull * math.cos(turn), pull * math.sin(turn))
            self._lose("speed curve: became gravity along the middle heading, with the same reach")
        elif len(set(speeds)) > 1:
            self._lose(f"speed curve: became its mean, {speed:.0f} px/s, with the same reach")
        self.config["speed"] = between(speed * least, speed)

    def _pull(self, across: float, down: float) -> None:
        pulls = {"gravityX": tidy(round(across, 3)), "gravityY": tidy(round(down, 3))}
        self.config |= {key: pull for key, pull in pulls.items() if pull}

    def _accelerate(self, pulled: dict[str, Any]) -> None:
        across, down = (pulled["accel"].get(axis, 0) for axis in "xy")
        self.config["speed"] = between(pulled["minStart"], pulled["maxStart"])
        self._pull(across, down)
        if cap := pulled.get("maxSpeed"):
            self.config |= {"maxVelocityX": cap, "maxVelocityY": cap}
            self._lose("maxSpeed: caps each axis alone, so a diagonal flight can be up to 41% faster")
        if pulled.get("rotate"):
            # A particle that goes straight up would flip at the top, so one a little to the side is followed.
            turn = math.radians(self._heading + (self._high - self._low) / 4)
            speed, ages = (
                (pulled["minStart"] + pulled["maxStart"]) / 2,
                np.linspace(0, self._life_s, _HEADINGS),
            )
            headings = np.arctan2(
                speed * math.sin(turn) + down * ages, speed * math.cos(turn) + across * ages
            )
            self.config["rotate"] = over_life(
                [round(float(each), 1) for each in np.degrees(np.unwrap(headings))]
            )
            self._lose("rotation: every sprite turns as a typical one does, not to its own heading")


def _scattered(count: int) -> Any:
    """Fractions that are evenly spread, in no order that the eye can follow."""
    return np.arange(count) * math.sqrt(2) % 1


def _in_turn(xs: Any, ys: Any) -> list[dict[str, Any]]:
    """Phaser never moves on from a config's first random zone, so each point is an edge zone of no length."""
    points = ((tidy(round(float(x), 2)), tidy(round(float(y), 2))) for x, y in zip(xs, ys, strict=True))
    lines = ({"shape": "line", "x1": x, "y1": y, "x2": x, "y2": y} for x, y in points)
    return [{"type": "edge", "source": line, "quantity": 2, "total": 1} for line in lines]
