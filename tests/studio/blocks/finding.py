from studio.blocks.block import blocks


def block_of(project, phase, references=()):
    (found,) = [each for each in blocks(project, references) if each.phase == phase]
    return found
