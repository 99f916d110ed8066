"""Videos whose frames say which they are."""

from tests.ffmpeg import ffmpeg


def counting_video(path, *options, rate=30, frames=60):
    """A frame's green is the eights in its number, and its red and blue are the rest."""
    rest, eights = "'mod(N,8)*32+16'", "'floor(N/8)*32+16'"
    source = f"color=s=160x90:r={rate},format=gbrp,geq=r={rest}:g={eights}:b={rest}"
    ffmpeg(
        "-f",
        "lavfi",
        "-i",
        source,
        "-frames:v",
        str(frames),
        "-pix_fmt",
        "yuv420p",
        "-g",
        "12",
        *options,
        path,
    )
    return path


def number_of(colour):
    return int(colour[1]) // 32 * 8 + int(colour[0]) // 32
