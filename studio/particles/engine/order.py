"""The order of the list of live particles."""

from studio.particles.engine.layout import Array, compiled


@compiled
def reverse(rows: Array, start: int, end: int) -> None:
    for offset in range((end - start) // 2):
        low, high = start + offset, end - 1 - offset
        rows[low], rows[high] = rows[high], rows[low]


@compiled
def sort(rows: Array, count: int, spare: Array, particles: Array, column: int, sign: int) -> None:
    """A stable merge sort in place, which does little work on last frame's nearly sorted list."""
    width = 1
    while width < count:
        middle = width
        while middle < count:
            if sign * (particles[rows[middle - 1], column] - particles[rows[middle], column]) > 0:
                start, end = middle - width, middle + width if middle + width < count else count
                for index in range(width):
                    spare[index] = rows[start + index]
                left, right = 0, middle
                while left < width:
                    if (
                        right < end
                        and sign * (particles[spare[left], column] - particles[rows[right], column]) > 0
                    ):
                        rows[start] = rows[right]
                        right += 1
                    else:
                        rows[start] = spare[left]
                        left += 1
                    start += 1
            middle += 2 * width
        width *= 2
