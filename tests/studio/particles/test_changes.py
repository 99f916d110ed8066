"""Keyed numbers and targets, against a real Phaser emitter that is changed as it runs."""

import random
import subprocess
import sys
from itertools import accumulate

import pytest

from studio.particles.arrivals import arrived_counts
from studio.particles.case import FRAME_NAMES, _rows
from studio.particles.changes import Change, aim
from studio.particles.cues import played
from studio.particles.preset import Preset
from studio.particles.simulation import Simulation
from tests.phaser.browser import PACKAGES, run_in_phaser
from tests.phaser.compare import difference

STEPS, STOP = 110, 70
RING = {"type": "random", "source": {"shape": "circle", "x": 0, "y": 0, "radius": 60}}
CONFIGS = [
    {"speed": 200, "scale": 0.5, "quantity": 2, "frequency": 40, "lifespan": 500, "angle": 30},
    {"speed": {"min": 100, "max": 300}, "scale": {"start": 1, "end": 0.2}, "alpha": {"start": 1, "end": 0}}
    | {"lifespan": {"min": 200, "max": 600}, "frequency": 25, "gravityY": 400, "timeScale": 1.5},
    {"speedX": [-90, 10, 200], "speedY": {"random": [-300, -100]}, "scaleX": {"values": [0.2, 1, 0.5]}}
    | {"quantity": {"min": 1, "max": 3}, "lifespan": 400, "delay": {"min": 0, "max": 150}, "hold": 50},
    {"frequency": -1, "quantity": 20, "lifespan": {"min": 300, "max": 1500}, "emitZone": RING, "speed": 50},
    {"moveToX": {"start": 300, "end": 0}, "moveToY": {"values": [-400, -100, 0]}, "frequency": 30}
    | {"lifespan": [300, 450], "emitZone": RING, "maxAliveParticles": 9},
]
RANGES = dict.fromkeys(("speed", "scale", "quantity", "frequency", "lifespan", "timeScale"), (0.3, 2))
RANGES |= {"alpha": (0, 1), "angle": (-90, 90), "gravityX": (-500, 500), "gravityY": (-500, 500)}
PLAY = """({ config, changes, steps, stop }) => {
  reseed(9);
  const flies = changes.some(([, key]) => key === 'moveToX');
  const own = { ...(flies ? { moveToX: 0, moveToY: 0 } : {}), ...revive(config), emitting: false };
  const emitter = scene.add.particles(0, 0, 'coins', own);
  const { frequency, timeScale, gravityX, gravityY } = emitter;
  const plain = { frequency, timeScale, gravityX, gravityY };
  const ops = Object.fromEntries(Object.entries(emitter.ops).map(([name, op]) => [name, { ...op }]));
  const change = (key, value) => {
    const changed = (n) => (/angle|gravity/.test(key) ? n + value : n * value);
    if (key in plain) return void (emitter[key] = changed(plain[key]));
    for (const name of /speed|scale/.test(key) ? [key + 'X', key + 'Y'] : [key]) {
      const op = emitter.ops[name], { method, start, end, propertyValue } = ops[name];
      if (name.startsWith('moveTo')) {
        if (method === 1) emitter[name] = value;
        else if (method === 9) op.start = [...start.slice(0, -1), value];
        else op.end = value;
      } else if (method === 1) op.onChange(changed(propertyValue));
      else if (method === 2) op.propertyValue = propertyValue.map(changed);
      else if (method === 9) op.start = start.map(changed);
      else Object.assign(op, { start: changed(start), end: changed(end) });
    }
  };
  const result = { alive: [], samples: [], ended: [] };
  for (let step = 0; step <= steps; step++) {
    const living = emitter.alive.filter((particle) => particle.lifeCurrent > 0);
    const lives = living.map((particle) => particle.lifeCurrent - (1000 / 60) * emitter.timeScale);
    result.ended.push(step && living.filter((p, at) => p.delayCurrent <= 0 && lives[at] <= 0).length);
    if (step) tick(1000 / 60);
    for (const [at, key, value] of changes) if (at === step) change(key, value);
    if (step === 0) config.frequency < 0 ? emitter.explode() : emitter.start();
    if (step === stop) emitter.stop();
    result.alive.push(emitter.alive.length);
    result.samples.push({ frame: step, particles: rowsOf(emitter) });
  }
  emitter.destroy();
  return result;
}"""


def _changes(seed):
    chance, changes = random.Random(seed), []
    for step in range(STEPS):
        changes += [
            Change(step, key, chance.uniform(*ends)) for key, ends in RANGES.items() if chance.random() < 0.15
        ]
        if seed % 2 and step % 30 == 0:
            changes += aim(step, complex(chance.uniform(-400, 400), chance.uniform(-400, 400)))
    return tuple(changes)


CASES = [(config, _changes(2 * number + odd)) for number, config in enumerate(CONFIGS) for odd in (0, 1)]


@pytest.fixture(scope="module", params=PACKAGES)
def theirs(request):
    jobs = [{"config": config, "changes": changes, "steps": STEPS, "stop": STOP} for config, changes in CASES]
    return run_in_phaser(PLAY, jobs, package=request.param)


@pytest.mark.parametrize("number", range(len(CASES)))
def test_every_step_is_phaser_s_in_any_order(theirs, number):
    config, changes = CASES[number]
    preset, actions = played(Preset(config=config), STOP, changes)
    simulation = Simulation(preset, FRAME_NAMES, seed=9, rate=60, x=0, y=0, actions=actions)
    rows = {step: _rows(simulation.at(step)) for step in random.Random(1).sample(range(STEPS + 1), STEPS + 1)}
    samples = [{"frame": step, "particles": rows[step]} for step in sorted(rows)]
    ours = {"alive": [len(each["particles"]) for each in samples], "samples": samples}
    assert max(ours["alive"]) > 5
    assert difference(ours, theirs[number]) is None


@pytest.mark.parametrize("number", range(len(CASES)))
def test_arrivals_come_when_phaser_s_particles_end_their_lives(theirs, number):
    config, changes = CASES[number]
    counts = arrived_counts(Preset(config=config), 9, 60, STOP, changes, STEPS)
    assert counts[-1] > 5
    assert counts + counts[-1:] * (STEPS + 1 - len(counts)) == [*accumulate(theirs[number]["ended"])]


def test_arrivals_need_no_numba():
    code = "from studio.particles.arrivals import *; import sys\n"
    code += "counts = arrived_counts(Preset(config={'frequency': -1}), 1, 50, None, (), 99)\n"
    code += "print(counts[-1], 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "False"]
